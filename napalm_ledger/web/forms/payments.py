from collections.abc import Iterable
from typing import Any

from django import forms

from napalm_ledger.engine.settle import PlannedPayment

from .fields import MoneyField, PickField, as_choices


class AmountForm(forms.Form):
    def __init__(self, *args: Any, currency: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["amount"] = MoneyField(currency, label=f"Amount, in {currency}")


class PaymentForm(AmountForm):
    def __init__(self, *args: Any, names: Iterable[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["payer"] = PickField(label="Who paid", choices=as_choices(names))
        self.fields["payee"] = PickField(label="Whom", choices=as_choices(names))
        self.order_fields(["payer", "payee"])

    @property
    def payment(self) -> PlannedPayment:
        return PlannedPayment(**self.cleaned_data)


class SquareUpForm(AmountForm):
    def __init__(self, *args: Any, name: str, others: Iterable[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.name = name
        ways = [("pays", f"{name} pays"), ("is_paid", f"{name} is paid")]
        self.fields["direction"] = PickField(label="Which way", choices=ways)
        self.fields["other"] = PickField(label="The other player", choices=as_choices(others))
        self.order_fields(["direction", "other"])

    @property
    def payment(self) -> PlannedPayment:
        other, amount = self.cleaned_data["other"], self.cleaned_data["amount"]
        if self.cleaned_data["direction"] == "pays":
            return PlannedPayment(self.name, other, amount)
        return PlannedPayment(other, self.name, amount)
