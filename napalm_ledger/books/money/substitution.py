"""When one player takes another's place in a night, the night's money goes with the seat."""

from django.db.models import BigIntegerField, Case, F, Q, When

from napalm_ledger.engine.refusal import Refusal

from ..journal.book import Book
from ..models import Player


def exchanged(before: Book, after: Book) -> dict[str, str]:
    """Each of the two names to the other, if that is all that differs in who played."""
    old, new = list(before.table.nets), list(after.table.nets)
    differing = [(a, b) for a, b in zip(old, new, strict=False) if a != b]
    if len(old) != len(new) or len(differing) != 1:
        return {}
    ((one, other),) = differing
    theirs = Q(payer__name__in=[one, other]) | Q(payee__name__in=[one, other])
    if before.night.payments.netted().filter(theirs).exists():
        raise Refusal(
            f"{one}'s debts were combined with other nights'. Take that back under Debts first."
        )
    return {one: other, other: one}


def move_money(before: Book, after: Book) -> None:
    """An exchange is its own reverse, so undo puts everything back."""
    if not (names := exchanged(before, after)):
        return
    one, other = Player.objects.filter(name__in=names).values_list("pk", flat=True)

    def swapped(side: str) -> Case:
        return Case(
            When(Q(**{side: one}), then=other),
            When(Q(**{side: other}), then=one),
            default=F(side),
            output_field=BigIntegerField(),
        )

    for owings in (before.night.debts, before.night.payments):
        owings.update(payer=swapped("payer"), payee=swapped("payee"))
