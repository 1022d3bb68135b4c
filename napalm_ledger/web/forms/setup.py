"""Setting up a night, starting from last time's choices."""

from dataclasses import asdict
from itertools import takewhile
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.journal.carried_pots import CarriedPot
from napalm_ledger.books.models import Night, Player
from napalm_ledger.books.models.journal import time_zones
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.names import clean_name, name_key
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.rules import MOST_SEATS, HouseRules

from .fields import (
    CountField,
    DayField,
    NameField,
    known_spelling,
    refusals_as_errors,
    refusals_beside,
)
from .house_rules import HouseRulesForm
from .night import ChipValueForm, NightDateForm


class SeatingField(forms.Field):
    """Names, in clockwise order."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        with refusals_as_errors():
            # One more than fits is enough for the engine to refuse.
            return [known_spelling(clean_name(name)) for name in (value or [])[: MOST_SEATS + 1]]


class SetUpForm(HouseRulesForm, NightDateForm, ChipValueForm):
    players = SeatingField(required=False)
    new_name = NameField(required=False, label="Someone new")
    dealer = forms.CharField(required=False)
    buy_in = CountField(
        required=False, label="Buy-in for everyone", help_text="In chips. Blank for no buy-ins."
    )
    bank = forms.CharField(required=False)
    resume = forms.BooleanField(required=False, label="Resume that game")
    title = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)
    date = DayField(required=False, help_text="Blank for today.")
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, last: Book | None, carried: CarriedPot | None) -> None:
        initial = {"currency": "USD", **asdict(HouseRules()), **(_choices_of(last) if last else {})}
        # An older pot is on offer too, but is never resumed by default.
        if last and carried and carried.night == last.night:
            initial |= {"resume": True, **asdict(carried.finished.game.rules)}
        super().__init__(data, initial=initial)
        self.carried = carried.finished.carried if carried else {}
        self.last = last
        self.entries: list[e.Entry] = []

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if not self.errors:
            afresh, self.entries = (
                self._entries(cleaned | {"resume": False}),
                self._entries(cleaned),
            )
            with refusals_beside(self, "players"):
                replay(afresh)
                with refusals_beside(self, "tokens_to_win"):  # All that carrying can clash with.
                    replay(self.entries)
        return cleaned

    def night(self, uuid: UUID) -> Night:
        cleaned = self.cleaned_data
        zone = cleaned["time_zone"] if cleaned["time_zone"] in time_zones() else "UTC"
        details = {name: cleaned[name] for name in ("title", "currency", "chip_value")}
        night = Night(uuid=uuid, time_zone=zone, **details)
        if self.last and self.last.night.currency == night.currency:
            night.round_to = self.last.night.round_to
        night.date = cleaned["date"] or timezone.localdate(timezone=night.zone)
        return night

    def _entries(self, cleaned: dict[str, Any]) -> list[e.Entry]:
        # A name that was typed and never added is still meant.
        seated = cleaned["players"] + [known_spelling(n) for n in [cleaned["new_name"]] if n]
        by_key = {name_key(name): name for name in seated}
        seated = [by_key[name_key(name)] for name in seated]
        dealer = by_key.get(name_key(cleaned["dealer"])) or next(iter(seated), "")
        bank, chips = by_key.get(name_key(cleaned["bank"])), cleaned["buy_in"]
        carried = {n: part for n, part in self.carried.items() if cleaned["resume"] and n in seated}
        return [
            *(e.Join(name) for name in seated),
            *(e.BuyIn(name, chips, bank) for name in seated if chips),
            e.StartGame(dealer, self.rules, carried),
        ]


def _choices_of(last: Book) -> dict[str, Any]:
    """The stakes as they began, and the seats, rules and dealer as the night left them."""
    night, table = last.night, last.table
    choices: dict[str, Any] = {"currency": night.currency}
    if night.chip_value:
        choices["chip_value"] = money.format_plain(night.chip_value, night.currency)
    for entry in takewhile(lambda entry: not isinstance(entry, e.StartGame), last.entries):
        if isinstance(entry, e.BuyIn):
            choices |= {"buy_in": entry.chips, "bank": entry.paid_to}
    if not (game := table.latest_game):
        return choices
    seated = table.seated
    if len(seated) < game.rules.fewest_to_start:  # They went home one by one, after the last game.
        played = (step for step in last.steps if isinstance(step.entry, e.StartGame | e.Deal))
        last_seated = [*played][-1].after.seated
        seated = tuple(name for name in table.ring if name in last_seated)
    archived = set(Player.objects.filter(archived=True).values_list("name", flat=True))
    table = table._replace(seated=tuple(name for name in seated if name not in archived))
    seats = {"players": list(table.seated), "dealer": table.next_dealer}
    return choices | seats | asdict(game.rules)
