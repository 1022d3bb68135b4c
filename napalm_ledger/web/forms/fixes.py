"""Taking something out of the log, and putting the right person in the wrong one's place."""

from django import forms

from napalm_ledger.books.journal import fixes
from napalm_ledger.books.journal.edits import Edit
from napalm_ledger.engine import entries as e

from .entry import EntryForm
from .fields import PickField
from .seating import NewcomerForm


class RemovalForm(EntryForm):
    title = "Remove this from the log"
    button = "Remove"

    with_return = forms.BooleanField(
        required=False, initial=True, label="They never sat out: remove their coming back too"
    )

    def prepare(self) -> None:
        book, at = self.spot.book, self.spot.start
        self.back = fixes.find_return(book, at)
        if self.back is None:
            del self.fields["with_return"]
        if isinstance(self.spot.old[0], e.Deal):
            self.heading, self.intro = "Remove this whole hand", "Its antes and its rounds all go."
        elif isinstance(self.spot.old[0], e.Round) and self.table.hand:
            self.heading = f"Remove one round: {self.table.hand.stage.name}"
            self.intro = "The hand's later rounds move up a stage."

    def plain_edit(self) -> Edit:
        book, at = self.spot.book, self.spot.start
        if isinstance(self.spot.old[0], e.Deal):
            return fixes.without_hand(book, at)
        if isinstance(self.spot.old[0], e.Round):
            return fixes.without_round(book, at)
        if self.back is not None and self.cleaned_data["with_return"]:
            return fixes.without_sitting_out(book, at, self.back)
        return Edit(at, at + 1, [])


class SwapForm(NewcomerForm):
    title = "The wrong person was seated"
    intro = "The right one takes over the whole night: the seat, the play and the payments."
    button = "Swap them"

    wrong = PickField(label="The log says")
    field_order = ["wrong"]

    def prepare(self) -> None:
        played = list(self.spot.book.table.money_won(0))
        self.offer("wrong", played)
        self.offer_newcomers(but=played)
        self.fields["player"].label = "It was really"

    def plain_edit(self) -> Edit:
        return fixes.with_player_replaced(self.spot.book, self.cleaned_data["wrong"], self.name)
