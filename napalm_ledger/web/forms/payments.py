"""Payments whose amount the host types in."""

from collections.abc import Iterable, Mapping

from django import forms

from napalm_ledger.engine.settle import PlannedPayment

from .fields import FormData, MoneyField, PillChoiceField, as_choices


class AmountForm(forms.Form):
    def __init__(
        self, data: FormData | None, *, currency: str, initial: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(data, initial=dict(initial or {}))
        self.fields["amount"] = MoneyField(currency, label=f"Amount, in {currency}")


class PaymentForm(AmountForm):
    def __init__(self, data: FormData | None, *, currency: str, names: Iterable[str]) -> None:
        super().__init__(data, currency=currency)
        self.fields["payer"] = PillChoiceField(label="Who paid", choices=as_choices(names))
        self.fields["payee"] = PillChoiceField(label="Whom", choices=as_choices(names))
        self.order_fields(["payer", "payee"])

    @property
    def payment(self) -> PlannedPayment:
        return PlannedPayment(**self.cleaned_data)


class SquareUpForm(AmountForm):
    """A payment, either way, between a player who is going home and one of the others."""

    def __init__(
        self,
        data: FormData | None,
        *,
        currency: str,
        name: str,
        others: Iterable[str],
        initial: Mapping[str, object] | None = None,
    ) -> None:
        super().__init__(data, currency=currency, initial=initial)
        self.name = name
        directions = [("pays", f"{name} pays"), ("is_paid", f"{name} is paid")]
        self.fields["direction"] = PillChoiceField(label="Which way", choices=directions)
        self.fields["other"] = PillChoiceField(label="The other player", choices=as_choices(others))
        self.order_fields(["direction", "other"])

    @property
    def payment(self) -> PlannedPayment:
        other = self.cleaned_data["other"]
        amount = self.cleaned_data["amount"]
        if self.cleaned_data["direction"] == "pays":
            return PlannedPayment(self.name, other, amount)
        return PlannedPayment(other, self.name, amount)
