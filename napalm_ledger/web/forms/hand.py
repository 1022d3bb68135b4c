"""A whole hand, whose rounds are edited and checked together."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from napalm_ledger.books.journal.corrections import rewoven
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.refusal import Misfit, Refusal
from napalm_ledger.engine.rules import STAGES, Stage

from .entry import EntryForm
from .fields import PILLS, PickField, as_choices

_MARKS = {"yes": "Said yes", "challengers": "Challenged", "winners": "Won"}


class HandForm(EntryForm):
    title = "A hand"
    template_name = "entries/hand.html"

    dealer = PickField(label="Who dealt")
    ended_early = forms.BooleanField(
        required=False, label="The hand was spoiled, and ended before its last stage"
    )

    def prepare(self) -> None:
        old, seated = self.spot.old, self.table.seated
        self.offer("dealer", seated)
        self.initial["dealer"] = self.initial.get("dealer") or self.table.next_dealer
        self.initial["ended_early"] = e.EndHand() in old
        rounds = [entry for entry in old if isinstance(entry, e.Round)]
        for number, *_ in STAGES:
            played = rounds[number - 1 : number]
            self.fields[f"played{number}"] = forms.BooleanField(
                required=False, initial=bool(played) or not old, label="Played"
            )
            for mark, label in _MARKS.items():
                self.fields[f"{mark}{number}"] = forms.MultipleChoiceField(
                    required=False,
                    label=label,
                    choices=as_choices(seated),
                    initial=[name for entry in played for name in getattr(entry, mark)],
                    widget=forms.CheckboxSelectMultiple(attrs=PILLS),
                )

    @property
    def stages(self) -> list[tuple[Stage, forms.BoundField, list[forms.BoundField]]]:
        return [
            (stage, self[f"played{stage.number}"], [self[f"{m}{stage.number}"] for m in _MARKS])
            for stage in STAGES
        ]

    def clean(self) -> dict[str, Any]:
        played = [] if self.errors else [self._round(stage) is not None for stage in STAGES]
        if played != sorted(played, reverse=True):
            skipped = STAGES[played.index(False)].number
            self.add_error(f"played{skipped}", "A later stage was played, so this one was too.")
        return self.cleaned_data

    def entries(self) -> Sequence[e.Entry]:
        old, dealer = self.spot.old, self.cleaned_data["dealer"]
        deal: e.Entry = e.Deal(None if dealer == self.table.next_dealer else dealer)
        if old and dealer == self.initial["dealer"]:
            deal = old[0]
        rounds = [
            next((entry for entry in old if e.is_same(entry, found)), found)
            for stage in STAGES
            if (found := self._round(stage))
        ]
        ending = [e.EndHand()] if self.cleaned_data["ended_early"] and len(rounds) < 3 else []
        return rewoven(old, [deal, *rounds, *ending])

    def placed(self, refusal: Refusal) -> tuple[str | None, str]:
        if isinstance(refusal, Misfit):
            so_far = self.entries()[: refusal.index + 1]
            if isinstance(so_far[-1], e.Round):
                stage = sum(isinstance(entry, e.Round) for entry in so_far)
                return f"yes{stage}", f"Stage {stage}: {refusal}"
        return None, str(refusal)

    def _round(self, stage: Stage) -> e.Round | None:
        marks = [tuple(self.cleaned_data[f"{mark}{stage.number}"]) for mark in _MARKS]
        return e.Round(*marks) if any(marks) or self.cleaned_data[f"played{stage.number}"] else None


def with_nobody_in(data: QueryDict, stage: int) -> QueryDict:
    """The same input, with the rounds from this stage on each moved one stage later."""
    if any(data.getlist(f"{mark}{len(STAGES)}") for mark in _MARKS):
        raise Refusal("There is no room for another round: clear the last stage first.")
    moved = data.copy()
    for number in range(len(STAGES), stage - 1, -1):
        for field in ("played", *_MARKS):
            earlier = data.getlist(f"{field}{number - 1}") if number > stage else []
            moved.setlist(f"{field}{number}", earlier)
    moved[f"played{stage}"] = "on"
    return moved
