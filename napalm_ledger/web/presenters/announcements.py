"""What the middle of the table says, before an entry is saved and after."""

from collections.abc import Sequence
from typing import NamedTuple

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Change
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import words
from napalm_ledger.engine.money import chips
from napalm_ledger.engine.names import listed
from napalm_ledger.engine.table import Step

MOST_LINES = 6
_LEADS: dict[str, str] = {
    Change.Kind.UNDO: "Undone",
    Change.Kind.REDO: "Redone",
    Change.Kind.CORRECTION: "Corrected",
}


class Paying(NamedTuple):
    payer: str
    payee: str
    amount: str


class Announcement(NamedTuple):
    button: str
    headline: str
    payments: Sequence[Paying] = ()
    aside: str = ""


def announce(step: Step) -> Announcement | None:
    """Only what the main button records is announced. The rest goes in the line below."""
    game = step.after.latest_game
    if game is None:
        return None
    if isinstance(step.entry, e.StartGame):
        button = f"Next game: {game.dealer} to deal"
        return Announcement(button, f"{game.dealer} deals first")
    if isinstance(step.entry, e.Deal):
        ante = chips(game.rules.ante)
        behind = [f"{n} {chips(paid)}" for n, paid in step.antes.items() if paid > game.rules.ante]
        aside = f"Catching up: {listed(behind)}" if behind else ""
        button = f"Ante {ante} each and deal hand {game.hands}"
        return Announcement(button, f"Everyone antes {ante}", aside=aside)
    if not isinstance(step.entry, e.Round):
        return None
    if step.entry.winners:
        return _showdown(step, step.entry)
    aside = ""
    if step.token and step.payouts:
        said = f"{step.token} takes the pot of {chips(game.pot)}"
    elif step.token:
        said = f"{step.token} takes a token"
        aside = f"That makes {game.tokens[step.token]} of {game.rules.tokens_to_win}"
    elif step.entry.yes:
        said, aside = f"No token for {step.entry.yes[0]}", "House rule for the last to declare"
    else:
        said = "Nobody in"
    return Announcement(said, said, aside=aside)


def just_played(book: Book) -> Step | None:
    """The step to leave on show, unless something has been taken back since."""
    if book.steps and (not book.latest or book.numbers[-1] in book.latest.added):
        return book.steps[-1]
    return None


def just_undone_round(book: Book) -> e.Round | None:
    if book.latest and book.latest.kind == Change.Kind.UNDO and not book.latest.added:
        match book.entries_at(book.latest.voided):
            case [e.Round() as undone]:
                return undone
    return None


def latest_news(book: Book) -> str:
    change = book.latest
    if change and change.kind in _LEADS:
        touched = change.voided if change.kind == Change.Kind.UNDO else change.added
        entries = book.entries_at(touched or change.added + change.voided)
        lead = _LEADS[change.kind] if touched else "Removed" if change.voided else "Put back"
        return f"{lead}: {' '.join(map(words.describe, entries[:4]))}"
    return words.narrate(book.steps[-1]) if book.steps else ""


def _showdown(step: Step, entry: e.Round) -> Announcement:
    winners = entry.winners
    headline = f"{listed(winners)} {'tie' if len(winners) > 1 else 'wins'}"
    if not step.side_payments:
        return Announcement("All tie: nothing moves", headline, aside="Nothing moves")
    losers = list(dict.fromkeys(payment.payer for payment in step.side_payments))
    stake = chips(step.side_payments[0].chips)
    cost = chips(step.before.nets[losers[0]] - step.after.nets[losers[0]])
    if len(step.side_payments) > MOST_LINES:
        payments = [Paying(loser, "each winner", stake) for loser in losers]
    else:
        payments = [Paying(payer, payee, stake) for payer, payee, _ in step.side_payments]
    who = headline if len(winners) <= 2 else f"{len(winners)} tie"
    pay = f"{len(losers)} losers pay {cost} each" if losers[1:] else f"{losers[0]} pays {cost}"
    return Announcement(f"{who}: {pay}", headline, payments)
