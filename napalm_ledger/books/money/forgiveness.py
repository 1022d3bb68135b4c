"""Forgiveness that a later change has turned against the one who forgave.

It is never rewritten, so the host must be told, and offered to take it back.
"""

from collections.abc import Mapping
from typing import NamedTuple

from napalm_ledger.engine.chips import find_bank

from ..journal.book import Book
from ..models import Payment


class ForgivenessConflict(NamedTuple):
    gift: Payment
    forgiver_pays: int  # Of what they forgave, and so never got.
    debtor_gets: int  # Of what they were forgiven, and so never paid.

    def is_part_of(self, payer: str, payee: str) -> bool:
        """Whether an unpaid line between these two includes it."""
        pays = self.forgiver_pays and payer == self.gift.payee.name
        return bool(pays or (self.debtor_gets and payee == self.gift.payer.name))


def find_conflicts(
    book: Book, balances: Mapping[str, int], names: Mapping[str, str] | None = None
) -> list[ForgivenessConflict]:
    """`names` says whose place another player would take."""
    gifts, bank = Payment.objects.forgiven().bearing_on(book.night), find_bank(book.entries)
    found = []
    for gift in gifts.select_related("payer", "payee"):
        # The bank pays some and is paid by others in any case, so its balance shows nothing.
        silent = bank.holder if bank and gift.night_id else None
        forgiver, debtor = (
            0 if name == silent else balances.get((names or {}).get(name, name), 0)
            for name in (gift.payee.name, gift.payer.name)
        )
        pays, gets = (max(0, min(gift.amount, amount)) for amount in (-forgiver, debtor))
        if pays or gets:
            found.append(ForgivenessConflict(gift, pays, gets))
    return found
