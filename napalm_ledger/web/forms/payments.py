from collections.abc import Iterable
from typing import Any

from django import forms

from .fields import MoneyField, PickField, as_choices


class AmountForm(forms.Form):
    def __init__(self, *args: Any, currency: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["amount"] = MoneyField(currency, label=f"Amount, in {currency}")


class SquareUpForm(AmountForm):
    def __init__(self, *args: Any, name: str, others: Iterable[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        ways = [("pays", f"{name} pays"), ("is_paid", f"{name} is paid")]
        self.fields["direction"] = PickField(label="Which way", choices=ways)
        self.fields["other"] = PickField(label="The other player", choices=as_choices(others))
        self.order_fields(["direction", "other"])
