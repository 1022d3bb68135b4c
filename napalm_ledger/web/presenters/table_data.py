"""The table as data, for its script to draw and to forecast from.

static/js/table/types.d.ts describes the same shapes. Players go by their attendance ids.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from itertools import dropwhile

from napalm_ledger.books.journal import carried_pots, changes
from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.journal.main_button import MainButtonEntry
from napalm_ledger.books.models import Change
from napalm_ledger.engine import codec, money, story
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.currencies import digits
from napalm_ledger.engine.play import table_after
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.rules import STAGES, HouseRules
from napalm_ledger.engine.table import Step, Table

from .news import latest_news

Refs = Mapping[str, str]


def live(book: Book) -> Json:
    carried = None if book.table.game or book.table.closed else carried_pots.pot_on_offer()
    buy_in = book.first_buy_in
    return _wording(book) | {
        "version": book.version,
        "era": book.night.era,
        "stamp": book.poll_fingerprint,
        "isDeleted": book.night.binned,
        "wasUndone": bool(book.latest_change and book.latest_change.kind == Change.Kind.UNDO),
        "position": _position(book),
        "undo": _reversal(book, changes.with_undo, changes.undo_target(book)),
        "redo": _reversal(book, changes.with_redo, changes.redo_target(book)),
        "usualRules": asdict(HouseRules()),
        "star": _star(book),
        "rebuy": buy_in.chips if buy_in else None,
        "carriedPot": carried.finished.game.pot if carried else None,
    }


def replayed(book: Book, count: int) -> Json:
    """A round is shown at the stage, and for the pot, that it was played for."""
    steps = book.steps[:count]
    step, table = steps[-1], steps[-1].after
    if isinstance(step.entry, e.Round):
        table = table._replace(game=table.latest_game, hand=step.before.hand)
    position = {
        "table": _table(table, steps, book.attendance_ids),
        "step": _step(step, book.attendance_ids),
    }
    return _wording(book) | {"position": position}


def _star(book: Book) -> Json | None:
    """The hand that the star is for: the latest with a round in it."""
    latest_first = zip(reversed(book.line_numbers), reversed(book.steps), strict=True)
    for number, step in dropwhile(
        lambda pair: not isinstance(pair[1].entry, e.Round), latest_first
    ):
        if isinstance(step.entry, e.Deal) and (game := step.after.game):
            return {"deal": number, "hand": game.hands, "isOn": str(number) in book.night.stars}
    return None


def _wording(book: Book) -> Json:
    night = book.night
    unit = {"symbol": money.currency_symbol(night.currency), "digits": digits(night.currency)}
    return {
        "title": night.label,
        "names": book.names,
        "faces": {book.attendance_ids[n]: [p.face, p.colour] for n, p in book.players.items()},
        "stages": [stage._asdict() for stage in STAGES],
        "money": unit | {"chipValue": night.chip_value} if night.chip_value else None,
    }


def scene(steps: Sequence[Step], refs: Refs) -> Json:
    step = _step(steps[-1], refs) if steps else None
    return {"table": _table(table_after(steps), steps, refs), "step": step}


def _position(book: Book) -> Json:
    """The last step stays on show, unless something has been taken back since."""
    is_fresh = book.steps and (
        not book.latest_change or book.line_numbers[-1] in book.latest_change.added
    )
    shown = scene(book.steps, book.attendance_ids) | ({} if is_fresh else {"step": None})
    return shown | {"follows": changes.latest_play_line(book), "news": latest_news(book)}


def _reversal(book: Book, reverse: Callable[[Book], Book], reverses: object) -> Json | None:
    """Where Undo or Redo leads, so that its press need not wait for the ledger either."""
    try:
        after = reverse(book)
    except Refusal:
        return None
    touched = (
        book.entries_at(after.latest_change.added + after.latest_change.voided)
        if after.latest_change
        else []
    )
    is_one_play = len(touched) == 1 and isinstance(touched[0], MainButtonEntry)
    entry = codec.encode_entry(touched[0], book.attendance_ids.__getitem__) if is_one_play else None
    return {"reverses": reverses, "position": _position(after), "entry": entry}


def _table(table: Table, steps: Sequence[Step], refs: Refs) -> Json:
    game, hand = story.latest_game(steps), table.hand
    return {
        "ring": [refs[name] for name in table.ring],
        "seated": [refs[name] for name in table.seated],
        "nets": _by_ref(table.nets, refs),
        "bought": _by_ref(table.bought, refs) or None,
        "game": game and _game(game, refs, is_over=not table.game),
        "hand": hand and {"players": [refs[name] for name in hand.players], "rounds": hand.rounds},
        "isClosed": table.closed,
    }


def _game(told: story.GameStory, refs: Refs, *, is_over: bool) -> Json:
    game, winner = told.game, told.finished.winner if told.finished else None
    return {
        "number": game.number,
        "rules": asdict(game.rules),
        "dealer": refs[game.dealer],
        "pot": game.pot,
        "hands": game.hands,
        "antes": _by_ref(game.antes, refs),
        "tokens": _by_ref(game.tokens, refs),
        "nets": _by_ref(told.nets, refs),
        "isOver": is_over,
        "winner": refs[winner] if winner else None,
    }


def _step(step: Step, refs: Refs) -> Json | None:
    """Only what the main button records is announced."""
    if not isinstance(step.entry, MainButtonEntry):
        return None
    return {
        "entry": codec.encode_entry(step.entry, refs.__getitem__),
        "antes": _by_ref(step.antes, refs),
        "payments": [[refs[payer], refs[payee], n] for payer, payee, n in step.side_payments],
        "token": refs[step.token] if step.token else None,
        "payout": sum(step.payouts.values()),
    }


def _by_ref(counts: Mapping[str, int], refs: Refs) -> dict[str, int]:
    return {refs[name]: count for name, count in counts.items()}
