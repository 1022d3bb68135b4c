"""Bring the money that version 1.0.0 stored into line with what is now always so.

This comes first, so that if it stops, version 1.0.0 still opens the database.
"""

from decimal import Decimal
from typing import Any
from uuid import uuid4

from babel.numbers import get_currency_precision
from django.db import migrations
from django.db.models import F

from napalm_ledger.engine.currencies import digits
from napalm_ledger.engine.refusal import Refusal


def fix_the_digits(apps: Any, _: Any) -> None:
    """Version 1.0.0 counted in whatever unit the installed Babel gave, and did not note it."""
    models = {model.__name__: model.objects for model in apps.get_app_config("books").get_models()}
    stored = {
        currency
        for name in ("Night", "Debt", "Payment")
        for currency in models[name].values_list("currency", flat=True)
    }
    for currency in sorted(stored):
        if get_currency_precision(currency) != digits(currency):
            _convert(models, currency, get_currency_precision(currency))


def _convert(models: dict[str, Any], currency: str, old_digits: int) -> None:
    def converted(amount: int) -> int:
        written = Decimal(amount).scaleb(-old_digits)
        units = written.scaleb(digits(currency))
        if units != int(units):
            raise Refusal(
                f"The ledger holds an amount of {written} {currency}, but {currency} is now "
                f"counted with {digits(currency)} decimals. Nothing was changed. Go on with "
                "version 1.0.0, or use it to round that night's amounts, and then upgrade again."
            )
        return int(units)

    own: dict[str, object] = {"currency": currency}
    nights = {"night__currency": currency, "money__isnull": False}
    columns = [("Night", "chip_value", own), ("Debt", "amount", own), ("Payment", "amount", own)]
    columns += [(name, "money", nights) for name in ("Result", "Matchup", "Highlight")]
    for name, column, which in columns:
        for pk, amount in list(models[name].filter(**which).values_list("pk", column)):
            models[name].filter(pk=pk).update(**{column: converted(amount)})
    for line in list(models["JournalLine"].filter(night__currency=currency, entry__type="results")):
        amounts = {ref: converted(amount) for ref, amount in line.entry["amounts"].items()}
        models["JournalLine"].filter(pk=line.pk).update(entry=line.entry | {"amounts": amounts})


def mend_debts(apps: Any, _: Any) -> None:
    """None of this moves a balance."""
    debts, payments = (apps.get_model("books", name).objects for name in ("Debt", "Payment"))
    for owings in (payments, debts):
        owings.filter(payer=F("payee")).delete()  # Left by merging two players.
    # The rest can only have come from a ledger file that was edited by hand.
    payments.filter(kind="carried", netting=None).update(kind="paid")
    payments.exclude(netting=None).update(kind="carried")
    debts.exclude(night=None).update(netting=None)
    debts.filter(night=None, netting=None).update(netting=uuid4())


class Migration(migrations.Migration):
    dependencies = [("books", "0001_initial")]
    operations = [migrations.RunPython(fix_the_digits), migrations.RunPython(mend_debts)]
