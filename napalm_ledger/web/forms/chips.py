"""Entries that move chips or money outside the play."""

from collections.abc import Sequence

from django import forms

from napalm_ledger.engine import entries as e
from napalm_ledger.engine import limits, money

from .entry import EntryForm
from .fields import CountField, MoneyField, PickField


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
    title = "Transfer"
    intro = "For a side bet or an adjustment. It changes both players' nets."
    makes, blame = e.Transfer, "payee"

    payer = PickField(label="From")
    payee = PickField(label="To")
    chips = CountField()
    note = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)

    def prepare(self) -> None:
        self.offer("payer", self.table.ring)
        self.offer("payee", self.table.ring)


class ResultsForm(EntryForm):
    title = "Results"
    intro = "What each player won or lost. The amounts must add up to zero."

    def prepare(self) -> None:
        currency, amounts = self.spot.book.night.currency, self.initial["amounts"]
        for at, (name, won) in enumerate(amounts.items()):
            field = MoneyField(currency, label=name, initial=money.plain(won, currency))
            field.widget.attrs.pop("inputmode")  # That keyboard has no minus sign.
            self.fields[f"won-{at}"] = field

    def entries(self) -> Sequence[e.Entry]:
        names = self.initial["amounts"]
        return [e.Results({name: self.cleaned_data[f"won-{at}"] for at, name in enumerate(names)})]
