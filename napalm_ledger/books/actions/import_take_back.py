"""Taking an import back as a whole."""

from contextlib import suppress

from django.db import transaction
from django.db.models import ProtectedError, Q

from napalm_ledger.engine.refusal import Refusal

from .. import invariants
from ..models import Change, Debt, Import, Night, Payment
from . import nights


@transaction.atomic
def take_back_import(source: Import) -> None:
    """Its nights go, and the players that only it brought. What it replaced comes back."""
    if not Import.objects.filter(pk=source.pk, uuid=source.uuid).exists():
        return
    brought, broken_before = source.nights.all(), invariants.broken_across_nights()
    combined = Payment.objects.filter(night__in=brought).exclude(netting=None)
    nettings = {
        n for night in brought.filter(pk__in=combined.values("night")) for n in night.nettings()
    }
    theirs = Q(night__in=brought) | Q(netting__in=nettings)
    payments = Payment.objects.filter(theirs | Q(debt__netting__in=nettings))
    played = Change.objects.filter(night__in=brought, kind=Change.Kind.PLAY, at__gt=source.made_at)
    if played.exists() or payments.in_force().filter(made_at__gt=source.made_at).exists():
        raise Refusal(
            "Its nights have been played on or paid since, and that would be lost. "
            "Delete them one by one instead."
        )
    payments.delete()
    Debt.objects.filter(theirs).delete()
    brought.delete()
    if invariants.broken_across_nights() != broken_before:
        raise Refusal(
            "Its debts are combined with other nights'. Take that back under Debts first."
        )
    for player in source.players.all():
        with suppress(ProtectedError):
            player.delete()
    for night in Night.objects.filter(uuid__in=source.replaced):
        with suppress(Refusal):  # Something else has taken its place since.
            nights.set_binned(night, False)
    source.delete()
