"""Setting up a night, starting from last time's choices."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django import forms
from django.http import QueryDict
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
    DayField,
    NameField,
    WholeNumberField,
    known_spelling,
    refusals_as_form_errors,
    refusals_as_validation_errors,
)
from .house_rules import HouseRulesForm
from .night import ChipValueForm, NightDateForm


class SeatingField(forms.Field):
    """Names, in clockwise order."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> list[str]:
        # One more than fits is enough for the engine to refuse.
        names = value[: MOST_SEATS + 1] if value else []
        with refusals_as_validation_errors():
            return [known_spelling(clean_name(name)) for name in names]


class SetUpForm(HouseRulesForm, NightDateForm, ChipValueForm):
    """Who plays, and for what. Once it is valid, `night()` and `entries` start the night."""

    players = SeatingField(required=False)
    new_name = NameField(required=False, label="Someone new")
    dealer = forms.CharField(required=False)
    buy_in = WholeNumberField(
        required=False, label="Buy-in for everyone", help_text="In chips. Blank for no buy-ins."
    )
    bank = forms.CharField(required=False)
    resume = forms.BooleanField(required=False, label="Resume that game")
    title = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)
    date = DayField(required=False, help_text="Blank for today.")
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, *, last: Book | None, carried: CarriedPot | None
    ) -> None:
        super().__init__(data, initial=_initial_values(last, carried))
        self.carried = carried.finished.carried if carried else {}
        self.last_night = last.night if last else None
        self.entries: list[e.Entry] = []

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if self.errors:
            return cleaned
        self.entries = self._opening_entries(resume=cleaned["resume"])
        # Trying a fresh game first shows which field a refusal belongs to.
        with refusals_as_form_errors(self, "players"):
            replay(self._opening_entries(resume=False))
        if not self.errors:
            with refusals_as_form_errors(
                self, "tokens_to_win"
            ):  # All that carrying can clash with.
                replay(self.entries)
        return cleaned

    def night(self, uuid: UUID) -> Night:
        """Return the new night, unsaved. It keeps last time's round figures, in that currency."""
        cleaned = self.cleaned_data
        night = Night(
            uuid=uuid,
            title=cleaned["title"],
            currency=cleaned["currency"],
            chip_value=cleaned["chip_value"],
            time_zone=cleaned["time_zone"] if cleaned["time_zone"] in time_zones() else "UTC",
        )
        if self.last_night and self.last_night.currency == night.currency:
            night.round_to = self.last_night.round_to
        night.date = cleaned["date"] or timezone.localdate(timezone=night.zone)
        return night

    def _opening_entries(self, *, resume: bool) -> list[e.Entry]:
        """Return the entries that seat everyone, buy them in and start the first game."""
        cleaned = self.cleaned_data
        names = list(cleaned["players"])
        if cleaned["new_name"]:  # A name that was typed and never added is still meant.
            names.append(known_spelling(cleaned["new_name"]))
        # Each player gets one spelling, so the engine can refuse a name that is there twice.
        spellings = {name_key(name): name for name in names}
        seated = [spellings[name_key(name)] for name in names]

        entries: list[e.Entry] = [e.Join(name) for name in seated]
        if cleaned["buy_in"]:
            bank = spellings.get(name_key(cleaned["bank"]))
            entries += [e.BuyIn(name, cleaned["buy_in"], paid_to=bank) for name in seated]

        first_seated = seated[0] if seated else ""
        dealer = spellings.get(name_key(cleaned["dealer"]), first_seated)
        carried = {}
        if resume:
            carried = {name: part for name, part in self.carried.items() if name in seated}
        entries.append(e.StartGame(dealer, self.rules, carried))
        return entries


def _initial_values(last: Book | None, carried: CarriedPot | None) -> dict[str, object]:
    """Return last time's choices, or the defaults if there was no last time."""
    initial: dict[str, object] = {"currency": "USD", **asdict(HouseRules())}
    if not last:
        return initial
    initial |= _opening_stakes(last)
    if game := last.table.latest_game:
        initial |= _final_seating(last, game.rules)
        initial |= asdict(game.rules)
    # An older pot is on offer too, but is never resumed by default.
    if carried and carried.night == last.night:
        initial["resume"] = True
        initial |= asdict(carried.finished.game.rules)
    return initial


def _opening_stakes(book: Book) -> dict[str, object]:
    """Return the fields for the currency, chip value and buy-in that a night began with."""
    night = book.night
    stakes: dict[str, object] = {"currency": night.currency}
    if night.chip_value:
        stakes["chip_value"] = money.format_plain(night.chip_value, night.currency)
    for entry in book.entries:
        if isinstance(entry, e.StartGame):
            break
        if isinstance(entry, e.BuyIn):
            stakes["buy_in"] = entry.chips
            stakes["bank"] = entry.paid_to
    return stakes


def _final_seating(book: Book, rules: HouseRules) -> dict[str, object]:
    """Return the fields for the seats and the next dealer, as a night left them."""
    seated = book.table.seated
    if len(seated) < rules.fewest_to_start:  # They went home one by one, after the last game.
        last_deal_or_start = next(
            step for step in reversed(book.steps) if isinstance(step.entry, e.StartGame | e.Deal)
        )
        seated = tuple(name for name in book.table.ring if name in last_deal_or_start.after.seated)
    archived = set(Player.objects.filter(archived=True).values_list("name", flat=True))
    table = book.table._replace(seated=tuple(name for name in seated if name not in archived))
    return {"players": list(table.seated), "dealer": table.next_dealer}
