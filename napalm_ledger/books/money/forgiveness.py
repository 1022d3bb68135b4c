"""Forgiveness that a later change has turned against the one who forgave.

It is never rewritten, so the host must hear of it, and be offered to take it back.
"""

from collections.abc import Mapping
from typing import NamedTuple

from napalm_ledger.engine.chips import Bank

from ..models import Night, Payment, Player


class ForgivenessConflict(NamedTuple):
    forgiveness: Payment  # Its payee forgave its payer.
    forgiver_pays: int  # Of what they forgave, and so never got.
    debtor_gets: int  # Of what they were forgiven, and so never paid.

    def is_part_of(self, payer: str, payee: str) -> bool:
        """Whether an unpaid debt between these two includes it."""
        is_forgiver_paying = self.forgiver_pays > 0 and payer == self.forgiveness.payee.name
        is_debtor_paid = self.debtor_gets > 0 and payee == self.forgiveness.payer.name
        return is_forgiver_paying or is_debtor_paid


def find_conflicts(
    night: Night, balances: Mapping[str, int], bank: Bank | None, swapped_names: Mapping[str, str]
) -> list[ForgivenessConflict]:
    """Find forgiveness after which these balances have the forgiver pay, or the debtor be paid.

    `swapped_names` says who would take whose place, in a preview.
    """

    def balance_of(player: Player, forgiveness: Payment) -> int:
        # The bank pays some and is paid by others in any case, so its balance shows nothing.
        if bank and forgiveness.night_id and player.name == bank.holder:
            return 0
        return balances.get(swapped_names.get(player.name, player.name), 0)

    conflicts = []
    forgiven = Payment.objects.forgiven().bearing_on(night)
    for forgiveness in forgiven.select_related("payer", "payee"):
        forgiver_owes = max(0, -balance_of(forgiveness.payee, forgiveness))
        debtor_is_owed = max(0, balance_of(forgiveness.payer, forgiveness))
        if forgiver_owes or debtor_is_owed:
            conflict = ForgivenessConflict(
                forgiveness,
                forgiver_pays=min(forgiveness.amount, forgiver_owes),
                debtor_gets=min(forgiveness.amount, debtor_is_owed),
            )
            conflicts.append(conflict)
    return conflicts
