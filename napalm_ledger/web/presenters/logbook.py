"""A night's journal as sentences, a section to a hand."""

from dataclasses import dataclass, field
from typing import NamedTuple

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Change
from napalm_ledger.engine.entries import Close, Deal, Round, StartGame
from napalm_ledger.engine.table import Step


class LogLine(NamedTuple):
    number: int
    text: str
    step: int | None = None  # Counted from 1. None for a line that is not in force.
    stage: str = ""
    time: str = ""
    remark: str = ""
    can_be_corrected: bool = False


@dataclass
class Section:
    title: str
    anchor: str = "start"
    lines: list[LogLine] = field(default_factory=list)


def sections(book: Book) -> list[Section]:
    times, remarks = _history(book)
    found, steps = [Section("Sitting down" if book.table.ring else "Results")], iter(book.steps)
    count = 0
    for number, entry, in_force in book.lines:
        line = LogLine(number, "", time=times.get(number, ""), remark=remarks.get(number, ""))
        if in_force:
            step, count = next(steps), count + 1
            found += _opened_by(step)
            hand = step.before.hand
            line = line._replace(
                text=book.narrate(step),
                step=count,
                stage=hand.stage.name if hand and isinstance(entry, Round) else "",
                can_be_corrected=not isinstance(entry, Close),
            )
            found[-1].lines.append(line)
        else:
            found[-1].lines.append(line._replace(text=book.describe(entry)))
    return found


def _opened_by(step: Step) -> list[Section]:
    game = step.after.game
    if not game or not isinstance(step.entry, StartGame | Deal):
        return []
    title = f"Game {game.number}, hand {game.hands}" if game.hands else f"Game {game.number}"
    return [Section(title, f"g{game.number}h{game.hands}")]


def _history(book: Book) -> tuple[dict[int, str], dict[int, str]]:
    """When each line was first written, and the last thing that happened to it."""
    times: dict[int, str] = {}
    remarks: dict[int, str] = {}
    zone = book.night.zone
    changes = book.night.changes.order_by("version").values_list("kind", "at", "added", "voided")
    for kind, at, added, voided in changes:
        local = at.astimezone(zone)
        time = f"{local:%H:%M}"
        is_later = (local.date() - book.night.date).days > 1
        when = f"on {local.day} {local:%B %Y} at {time}" if is_later else f"at {time}"
        is_correction = kind == Change.Kind.CORRECTION
        for number in added:
            if is_correction:
                remarks[number] = f"put in by a correction {when}"
            elif number in times or number in remarks:
                remarks[number] = f"put back {when}"
            else:
                times[number] = time
        for number in voided:
            remarks[number] = f"{'corrected' if is_correction else 'undone'} {when}"
    return times, remarks
