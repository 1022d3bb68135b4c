"""Rounds, marked with the taps that record them at the table."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms

from napalm_ledger.books.journal import fixes
from napalm_ledger.books.journal.edits import Edit
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.refusal import Refusal, RefusedEntry
from napalm_ledger.engine.rules import STAGES

from .entry import EntryForm
from .fields import PickField, as_choices


class MarksForm(forms.Form):
    """The seats of one round. It is the part that templates/entries/marks.html draws."""

    template_name = "entries/marks.html"

    # No tick at all means that nobody said yes, so the form has to say that it was there.
    marked = forms.BooleanField(initial=True, widget=forms.HiddenInput)
    yes = forms.MultipleChoiceField(required=False)
    winners = forms.MultipleChoiceField(required=False)
    challenged = forms.BooleanField(required=False)

    def __init__(
        self, data: Any, hand: Sequence[str], last: str, old: e.Round, prefix: str | None = None
    ) -> None:
        marks = {"yes": old.yes + old.challengers, "winners": old.winners}
        initial = marks | {"challenged": bool(old.challengers)}
        super().__init__(data or None, initial=initial, prefix=prefix)
        self.hand, self.last, self.old = hand, last, old
        for name in marks:
            cast(forms.ChoiceField, self.fields[name]).choices = as_choices(hand)

    def round(self) -> e.Round:
        if not self.is_valid():
            raise Refusal("This page is out of date. Check the marks, and save again.")
        picked = tuple(self.cleaned_data["yes"])
        won = tuple(name for name in self.cleaned_data["winners"] if name in picked and picked[1:])
        marked = e.Round(picked, (), won)
        if self.cleaned_data["challenged"] and self.last in picked:
            marked = e.Round((self.last,), tuple(n for n in picked if n != self.last), won)
        return self.old if e.is_same_entry(marked, self.old) else marked


class RoundForm(EntryForm):
    title = "We skipped a round"
    intro = "Tap everyone who said yes, and then Won. No tap means that nobody said yes."
    template_name = "entries/round.html"

    def prepare(self) -> None:
        hand = self.table.hand
        players = hand.players if hand else self.table.seated
        old = next((entry for entry in self.spot.old if isinstance(entry, e.Round)), e.Round())
        self.marks = MarksForm(self.data, players, hand.last_to_declare if hand else "", old)
        if hand:
            self.heading = f"{'Correct' if self.spot.old else 'We skipped'} {hand.stage.name}"

    def plain_edit(self) -> Edit:
        if self.spot.old:
            return Edit(self.spot.start, self.spot.stop, [self.marks.round()])
        return fixes.with_missed_round(self.spot.book, self.spot.start, self.marks.round())


class HandForm(EntryForm):
    title = "We skipped a hand"
    template_name = "entries/hand.html"

    dealer = PickField(label="Who dealt")
    stages = forms.TypedChoiceField(
        label="Played as far as",
        coerce=int,
        initial=len(STAGES),
        choices=[(0, "The deal"), *((stage.number, stage.name) for stage in STAGES)],
        widget=forms.RadioSelect(attrs={"class": "pills"}),
    )

    def prepare(self) -> None:
        self.offer("dealer", self.table.seated)
        self.initial["dealer"] = self.table.next_dealer
        dealer = self["dealer"].value() or ""
        self.rounds = [
            (stage, MarksForm(self.data, self.table.seated, dealer, e.Round(), str(stage.number)))
            for stage in STAGES
        ]

    def entries(self) -> Sequence[e.Entry]:
        dealer, played = self.cleaned_data["dealer"], self.cleaned_data["stages"]
        entries: list[e.Entry] = [e.Deal(None if dealer == self.table.next_dealer else dealer)]
        entries += [marks.round() for _, marks in self.rounds[:played]]
        is_unfinished = table_after(replay(entries, self.table)).hand
        return [*entries, e.EndHand()] if is_unfinished else entries

    def placed(self, refusal: Refusal) -> tuple[str | None, str]:
        if isinstance(refusal, RefusedEntry) and 1 <= refusal.index <= len(STAGES):
            return None, f"{STAGES[refusal.index - 1].name}: {refusal}"
        return None, str(refusal)
