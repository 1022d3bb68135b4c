"""The one explanation of any amount to pay: a short list of parts that add up to it exactly.

Every page, preview and copied text words this list, and guesses at no cause of its own.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from napalm_ledger.engine.balances import MadePayment

from ..models import Debt, Night, Payment, Player
from .corrections import LateCorrection, late_corrections
from .in_all import OwedBetween, total_for
from .owed import OwedForNight
from .parts import Cause, Part, merge, part_of_payment, parts_before_payments
from .whole_payments import set_off_among

MOST_NIGHTS_NAMED = 3


@dataclass(frozen=True, kw_only=True, eq=False)
class Explainer(ABC):
    """Explains the amounts of one plan: a night's, or a combination's."""

    may_tell_of_other_nights: bool = True

    def explain(
        self, player: Player, unpaid: Collection[Debt] = (), paid: Collection[Payment] = ()
    ) -> list[Part]:
        """Explain, from a player's side, the sum of some unpaid debts and some payments made.

        Any of them that are not this plan's come to one part, for other nights.
        """
        parts = self.before_payments(player)
        parts += self._parts_of_payments(player, (p for p in self.payments if p not in paid))
        for debt in self.unpaid:
            if debt not in unpaid:
                other = debt.payee if debt.payer == player else debt.payer
                parts.append(Part(Cause.OTHER_DEBT, -total_for(player, [debt]), other.name))

        other_debts = [debt for debt in unpaid if debt not in self.unpaid]
        other_payments = (payment for payment in paid if payment not in self.payments)
        parts.append(Part(Cause.OTHER_NIGHTS, total_for(player, other_debts)))
        for part in self._parts_of_payments(player, other_payments):
            parts.append(Part(Cause.OTHER_NIGHTS, -part.amount))
        return merge(parts)

    def explain_in_all(self, player: Player, pair: OwedBetween) -> list[Part]:
        """Explain all that two people owe each other, from the side of one of them."""
        theirs = pair.theirs_among(self.unpaid)
        other_nights = Part(Cause.OTHER_NIGHTS, pair.balance_apart_from(theirs, player))
        return merge([*self.explain(player, theirs), other_nights])

    @abstractmethod
    def before_payments(self, player: Player) -> list[Part]: ...

    @property
    @abstractmethod
    def unpaid(self) -> Sequence[Debt]: ...

    @property
    @abstractmethod
    def payments(self) -> Sequence[Payment]: ...

    def _parts_of_payments(self, player: Player, payments: Iterable[Payment]) -> list[Part]:
        parts = []
        for payment in payments:
            set_off = self._set_off_by_payment.get(payment, 0)
            made = MadePayment(payment.payer.name, payment.payee.name, payment.amount - set_off)
            parts.append(part_of_payment(made, payment.kind, player.name))
            cancelled = part_of_payment(made._replace(amount=set_off), payment.kind, player.name)
            parts.append(cancelled._replace(cause=Cause.SET_OFF))
        return parts

    @cached_property
    def _set_off_by_payment(self) -> dict[Payment, int]:
        wholes = set_off_among(self.payments) if self.may_tell_of_other_nights else []
        return {each: amount for whole in wholes for each, amount in whole.amounts_set_off.items()}


@dataclass(frozen=True, eq=False)
class NightExplainer(Explainer):
    owed: OwedForNight

    def before_payments(self, player: Player, *, is_exact: bool = False) -> list[Part]:
        correction = self._corrections.get(player.name)
        return parts_before_payments(self.owed, player.name, correction, is_exact=is_exact)

    def explain_going_home(self, player: Player) -> list[Part]:
        """Explain what a leaver is offered, or after closing, all that the night leaves them."""
        owed = self.owed
        if owed.book.night.closed:
            return self.explain(player, owed.unpaid)
        is_exact = owed.balance_on_leaving(player.name) == owed.exact_balances[player.name]
        parts = self.before_payments(player, is_exact=is_exact)
        return merge([*parts, *self._parts_of_payments(player, self.payments)])

    @property
    def unpaid(self) -> list[Debt]:
        return self.owed.own_unpaid

    @property
    def payments(self) -> list[Payment]:
        return self.owed.payments

    @cached_property
    def _corrections(self) -> dict[str, LateCorrection]:
        return late_corrections(self.owed)


@dataclass(frozen=True, eq=False)
class CombinationExplainer(Explainer):
    combination: UUID

    def before_payments(self, player: Player) -> list[Part]:
        """List what went in from each night. All but the latest few come to one part."""
        by_night = self._balances_by_player.get(player.pk, Counter())
        nights = [night for night in self._nights if by_night[night.pk]]
        named = nights if len(nights) <= MOST_NIGHTS_NAMED + 1 else nights[:MOST_NIGHTS_NAMED]
        earlier = nights[len(named) :]
        from_earlier = sum(by_night[night.pk] for night in earlier)
        return [
            *(Part(Cause.NIGHT, by_night[night.pk], night.label) for night in named),
            Part(Cause.NIGHT, from_earlier, f"{len(earlier)} earlier nights"),
            Part(Cause.NIGHT, by_night[None], "nights combined before"),
        ]

    @cached_property
    def unpaid(self) -> list[Debt]:
        due = Debt.objects.due().filter(combination=self.combination)
        return list(due.select_related("payer", "payee"))

    @cached_property
    def payments(self) -> list[Payment]:
        in_force = Payment.objects.in_force().filter(debt__combination=self.combination)
        return list(in_force.select_related("payer", "payee"))

    @cached_property
    def _balances_by_player(self) -> dict[int, Counter[int | None]]:
        """What went in for each player, by night. An older combination is under None."""
        went_in = Payment.objects.in_force().filter(combination=self.combination).order_by()
        balances: dict[int, Counter[int | None]] = {}
        for night, payer, payee, amount in went_in.values_list("night", "payer", "payee", "amount"):
            balances.setdefault(payer, Counter())[night] -= amount
            balances.setdefault(payee, Counter())[night] += amount
        return balances

    @cached_property
    def _nights(self) -> list[Night]:
        went_in = Payment.objects.in_force().filter(combination=self.combination)
        nights = Night.objects.filter(pk__in=went_in.values("night"))
        return list(nights.newest_first().only("date", "title"))


class Explainers:
    """The explainers of a night's own plan and of its combinations. Each reads its plan once."""

    def __init__(self, owed: OwedForNight, *, may_tell_of_other_nights: bool = True) -> None:
        self._night = NightExplainer(owed, may_tell_of_other_nights=may_tell_of_other_nights)
        self._combinations = {each: CombinationExplainer(each) for each in owed.combinations}

    def of(self, debt: Debt) -> Explainer:
        return self._combinations[debt.combination] if debt.combination else self._night
