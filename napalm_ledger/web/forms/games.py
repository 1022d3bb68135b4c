"""Entries that start, steer and end a game."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import cast

from django import forms
from django.utils.html import format_html

from napalm_ledger.books.journal import nights
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import words
from napalm_ledger.engine.play import apply
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.rules import HouseRules

from .entry import EntryForm
from .fields import PickField
from .house_rules import HouseRulesForm

_FATES = {
    e.PotFate.BY_TOKENS: "Share it by tokens",
    e.PotFate.LEADER: "Give it to the leader",
    e.PotFate.REFUND: "Give everyone their antes back",
    e.PotFate.CARRY: "Carry it: antes back tonight, and resume the game next time",
}


class StartGameForm(EntryForm, HouseRulesForm):
    title = "Start a game"

    dealer = PickField(label="First dealer")
    resume = forms.BooleanField(required=False, label="Resume the carried game")
    field_order = ["dealer", "resume"]

    def prepare(self) -> None:
        self.offer("dealer", self.table.seated)
        latest = self.table.latest_game
        rules = self.initial.get("rules") or (latest.rules if latest else HouseRules())
        self.initial = {"dealer": self.table.next_dealer, **self.initial, **asdict(rules)}
        self.initial["resume"] = bool(self.initial.get("carried"))
        waiting = nights.carried_game(self.spot.book.steps[: self.spot.start])
        self.carried = self.initial.get("carried") or (waiting.carried if waiting else {})
        if not self.carried:
            del self.fields["resume"]

    def entries(self) -> Sequence[e.Entry]:
        carried = self.carried if self.cleaned_data.get("resume") else {}
        present = {name: part for name, part in carried.items() if name in self.table.seated}
        return [e.StartGame(self.cleaned_data["dealer"], self.rules, present)]


class ChangeRulesForm(EntryForm, HouseRulesForm):
    title = "Change the rules"
    intro = "Between hands only. Nothing already played is repriced."

    def prepare(self) -> None:
        self.before = asdict(self.table.game.rules if self.table.game else HouseRules())
        self.initial = self.before | dict(self.initial.get("rules") or {})

    def entries(self) -> Sequence[e.Entry]:
        changes = {name: v for name, v in self.rule_values.items() if v != self.before[name]}
        if not changes:
            raise Refusal("Those are the rules already.")
        return [e.ChangeRules(changes)]


class DealForm(EntryForm):
    title = "Someone else deals"
    button = "Ante and deal"
    makes, blame = e.Deal, "dealer"

    dealer = PickField(label="Who deals this hand")

    def prepare(self) -> None:
        self.offer("dealer", self.table.seated)
        self.initial.setdefault("dealer", self.table.next_dealer)


class EndHandForm(EntryForm):
    title = "End a spoiled hand"
    intro = "Its antes and its finished rounds stand."
    button = "End the hand"
    makes = e.EndHand


class EndGameForm(EntryForm):
    title = "End the game early"
    intro = "Side payments stand, and the game has no winner."
    button = "End the game"
    blame = "pot"

    pot = PickField(widget=forms.RadioSelect(attrs={"class": "options"}))

    def prepare(self) -> None:
        field = cast(forms.ChoiceField, self.fields["pot"])
        field.label = f"What becomes of the pot of {self.table.pot:,}?"
        field.choices = [
            (fate.value, format_html("<span><b>{}</b> {}</span>", label, self._outcome(fate)))
            for fate, label in _FATES.items()
        ]

    def entries(self) -> Sequence[e.Entry]:
        return [e.EndGame(e.PotFate(self.cleaned_data["pot"]))]

    def _outcome(self, fate: e.PotFate) -> str:
        try:
            step = apply(self.table, e.EndGame(fate))
        except Refusal as refusal:
            return str(refusal)
        return words.effects(step).replace(" got ", " gets ") or "The pot is empty."
