"""Entries for coming, going and changing seats."""

from collections.abc import Sequence
from typing import Any

from django import forms

from napalm_ledger.books.models import Player
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import money

from .entry import EntryForm
from .fields import NameField, PickField, known_spelling


class NewcomerForm(EntryForm):
    """The part of a form that asks for a regular, or for a new name."""

    player = PickField(required=False, label="Who")
    new_name = NameField(required=False, label="Or someone new")

    def offer_newcomers(self, but: Sequence[str]) -> None:
        regulars = Player.objects.filter(archived=False).values_list("name", flat=True)
        known = dict.fromkeys([*self.spot.book.table.ring, *regulars])
        self.offer("player", [name for name in known if name not in but])

    def clean(self) -> dict[str, Any]:
        if not self.errors and not (self.cleaned_data["player"] or self.cleaned_data["new_name"]):
            self.add_error("new_name", "Choose a player, or type a name.")
        return self.cleaned_data

    @property
    def name(self) -> str:
        return known_spelling(self.cleaned_data["new_name"] or self.cleaned_data["player"])


class JoinForm(NewcomerForm):
    title = "Someone arrives"
    intro = "During a hand, they play from the next deal."
    button = "Seat them"
    blame = "player"

    after = PickField(required=False, label="On the left of")
    buys_in = forms.BooleanField(required=False)

    def prepare(self) -> None:
        self.offer_newcomers(but=self.table.seated)
        self.offer("after", self.table.ring, nobody="Their old seat, or the last")
        self.usual = self.spot.book.first_buy_in
        if self.usual and not self.spot.old:
            terms = f"in cash to {self.usual.paid_to}" if self.usual.paid_to else "on the tab"
            night = self.spot.book.night
            price = money.format_money(self.usual.chips * night.chip_value, night.currency)
            bought = f"{self.usual.chips:,} chips{f' for {price}' if night.chip_value else ''}"
            self.fields["buys_in"].label = f"And buys {bought}, {terms}"
        else:
            del self.fields["buys_in"]

    def entries(self) -> Sequence[e.Entry]:
        name = self.name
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
