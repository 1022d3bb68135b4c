"""Entries about people and their chips."""

from collections.abc import Sequence
from typing import Any

from django import forms

from napalm_ledger.books.book import Book
from napalm_ledger.books.models import Player
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import limits, money

from .entry import EntryForm
from .fields import CountField, MoneyField, NameField, PickField, known_spelling


class JoinForm(EntryForm):
    title = "Someone arrives"
    intro = "During a hand, they play from the next deal."
    button = "Seat them"
    blame = "player"

    player = PickField(required=False, label="Who")
    new_name = NameField(required=False, label="Or someone new")
    after = PickField(required=False, label="On the left of")
    buys_in = forms.BooleanField(required=False)

    def prepare(self) -> None:
        regulars = Player.objects.filter(archived=False).values_list("name", flat=True)
        known = dict.fromkeys([*self.spot.book.table.ring, *regulars])
        self.offer("player", [name for name in known if name not in self.table.seated])
        self.offer("after", self.table.ring, nobody="Their old seat, or the last")
        self.usual = _first_buy_in(self.spot.book)
        if self.usual and not self.spot.old:
            terms = f"in cash to {self.usual.paid_to}" if self.usual.paid_to else "on the tab"
            self.fields["buys_in"].label = f"And buys {self.usual.chips:,} chips, {terms}"
        else:
            del self.fields["buys_in"]

    def clean(self) -> dict[str, Any]:
        if not self.errors and not (self.cleaned_data["player"] or self.cleaned_data["new_name"]):
            self.add_error("new_name", "Choose a player, or type a name.")
        return self.cleaned_data

    def entries(self) -> Sequence[e.Entry]:
        name = known_spelling(self.cleaned_data["new_name"] or self.cleaned_data["player"])
        join = e.Join(name, self.cleaned_data["after"] or None)
        if self.usual and self.cleaned_data.get("buys_in"):
            return [join, e.BuyIn(name, self.usual.chips, self.usual.paid_to)]
        return [join]


class LeaveForm(EntryForm):
    title = "Someone leaves"
    intro = "They keep their net and their tokens, and may come back."
    makes, blame = e.Leave, "player"

    player = PickField(label="Who")

    def prepare(self) -> None:
        self.offer("player", self.table.seated)


class MoveForm(EntryForm):
    title = "Change seats"
    makes, blame = e.Move, "after"

    player = PickField(label="Who moves")
    after = PickField(label="To the left of")

    def prepare(self) -> None:
        self.offer("player", self.table.seated)
        self.offer("after", self.table.seated)


class BuyInForm(EntryForm):
    title = "Buy-in or rebuy"
    intro = "Buying chips changes stacks, and nobody's net."
    makes, blame = e.BuyIn, "seller"

    player = PickField(label="Who buys")
    chips = CountField()
    paid_to = PickField(required=False, label="Cash paid to")
    seller = PickField(required=False, label="Chips from")

    def prepare(self) -> None:
        if first := _first_buy_in(self.spot.book):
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


def _first_buy_in(book: Book) -> e.BuyIn | None:
    return next((entry for entry in book.entries if isinstance(entry, e.BuyIn)), None)
