"""Entries that move chips or money outside the play."""

from collections.abc import Sequence

from django import forms

from napalm_ledger.engine import entries as e
from napalm_ledger.engine import limits, money

from .entry import EntryForm
from .fields import PILLS, CountField, MoneyField, PickField


class BuyInForm(EntryForm):
    title = "Buy-in or rebuy"
    intro = "Buying chips changes stacks, and nobody's net."
    makes, blame = e.BuyIn, "seller"

    player = PickField(label="Who buys")
    chips = CountField()
    paid_to = PickField(required=False, label="Cash paid to")
    seller = PickField(required=False, label="Chips from")

    def prepare(self) -> None:
        if first := self.spot.book.first_buy_in:
            self.initial = {"chips": first.chips, "paid_to": first.paid_to or "", **self.initial}
        self.offer("player", self.table.ring)
        self.offer("paid_to", self.table.ring, nobody="Nobody: on the tab")
        self.offer("seller", self.table.ring, nobody="The box")


class TransferForm(EntryForm):
    title = "A side bet or an adjustment"
    intro = "It changes both players' nets."
    makes, blame = e.Transfer, "payee"

    payer = PickField(label="From")
    payee = PickField(label="To")
    chips = CountField()
    note = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)

    def prepare(self) -> None:
        self.offer("payer", self.table.ring)
        self.offer("payee", self.table.ring)


class SharedCostForm(EntryForm):
    title = "A shared cost"
    intro = "It is split equally, and joins the payments. It is no part of anyone's result."
    blame = "amount"

    what = forms.CharField(required=False, initial="Pizza", max_length=limits.TITLE_LENGTH)
    paid_by = PickField(label="Who paid")
    among = forms.MultipleChoiceField(
        label="Who shares it",
        widget=forms.CheckboxSelectMultiple(attrs=PILLS),
        error_messages={"required": "Choose one or more."},
    )

    def prepare(self) -> None:
        currency, ring = self.spot.book.night.currency, self.table.ring
        self.fields["amount"] = MoneyField(currency, label=f"How much in all, in {currency}")
        self.order_fields(["what", "amount"])
        self.offer("paid_by", ring)
        # The order decides who pays an odd cent, so a correction keeps it.
        self.offer("among", dict.fromkeys([*self.initial.get("among", ()), *ring]))
        self.initial.setdefault("among", self.table.seated or ring)
        if self.spot.old:
            self.initial["amount"] = money.format_plain(self.initial["amount"], currency)

    def entries(self) -> Sequence[e.Entry]:
        self.cleaned_data["among"] = tuple(self.cleaned_data["among"])
        return [e.SharedCost(**self.cleaned_data)]


class ResultsForm(EntryForm):
    title = "Results"
    intro = "What each player won or lost. The amounts must add up to zero."

    def prepare(self) -> None:
        currency, amounts = self.spot.book.night.currency, self.initial["amounts"]
        for at, (name, won) in enumerate(amounts.items()):
            field = MoneyField(currency, label=name, initial=money.format_plain(won, currency))
            field.widget.attrs.pop("inputmode")  # That keyboard has no minus sign.
            self.fields[f"won-{at}"] = field

    def entries(self) -> Sequence[e.Entry]:
        names = self.initial["amounts"]
        amounts = {name: self.cleaned_data[f"won-{at}"] for at, name in enumerate(names)}
        was_off = sum(names.values())
        return [e.Results(amounts, -sum(amounts.values()) if was_off else 0)]
