"""Working out a closed night's totals from its steps. docs/figures.md defines each one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from napalm_ledger.engine import limits
from napalm_ledger.engine.entries import Round
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.settle import balances_of
from napalm_ledger.engine.story import snatched_from

from ..journal.book import Book
from ..models import Highlight, Matchup, Night, Result, StageResult
from ..models.totals import Total

Kind = Highlight.Kind
MODELS: tuple[type[Total], ...] = (Result, StageResult, Matchup, Highlight)
# Raise this with any change to what is worked out here: an upgrade then rebuilds every total.
EDITION = 2


def rewrite_totals(book: Book) -> None:
    delete_totals(book.night)
    for model, rows in _expected(book).items():
        model._default_manager.bulk_create(rows)


def delete_totals(night: Night) -> None:
    for model in MODELS:
        model._default_manager.filter(night=night).delete()


def wrong_totals(book: Book) -> Iterator[str]:
    """The kinds of total whose stored rows are not what the journal gives."""
    for model, rows in _expected(book).items():
        columns = [field.attname for field in model._meta.fields if not field.primary_key]
        stored = model._default_manager.filter(night=book.night).values_list(*columns)
        if Counter(stored) != Counter(map(attrgetter(*columns), rows)):
            yield str(model._meta.verbose_name_plural)


def _expected(book: Book) -> dict[type[Total], Sequence[Total]]:
    if not book.table.closed or book.night.binned:
        return dict.fromkeys(MODELS, ())
    counts = _count_play(book)
    return {
        Result: list(_results(book, counts)),
        StageResult: list(_stage_results(book, counts)),
        Matchup: list(_matchups(book)),
        Highlight: list(_highlights(book)),
    }


def _about(book: Book, name: str, chips: int | None = None) -> dict[str, Any]:
    """The fields that every total shares, with the amount if it has one."""
    fields: dict[str, Any] = {"night_id": book.night.pk, "player_id": book.players[name].pk}
    if chips is None:
        return fields
    money = chips * book.night.chip_value
    if abs(money) > limits.MONEY:
        raise Refusal(f"What {name} won or lost is more money than the ledger can hold.")
    return fields | {"chips": chips, "money": money if book.night.chip_value else None}


# A count for each figure, player and stage.
Counts = Counter[tuple[str, str, int]]


def _count_play(book: Book) -> Counts:
    counted: list[tuple[str, str, int]] = []
    for step in book.steps:
        entry, hand = step.entry, step.before.hand
        if hand and isinstance(entry, Round):
            yeses = entry.yes + entry.challengers
            figures = {
                "rounds": hand.players,
                "yeses": yeses,
                "tokens": [step.token] if step.token else [],
                "pots": step.payouts,
                "snatches": step.payouts if snatched_from(step) else [],
                "showdowns": yeses if entry.winners else [],
                "showdowns_won": entry.winners,
                "challenges": entry.challengers,
                "challenges_won": set(entry.challengers) & set(entry.winners),
            }
            stage = hand.stage.number
            counted += [(what, name, stage) for what, names in figures.items() for name in names]
    return Counter(counted)


def _results(book: Book, counts: Counts) -> Iterator[Result]:
    for name, money in (book.table.results or {}).items():
        yield Result(**_about(book, name), money=money)
    figures = "pots snatches tokens showdowns showdowns_won challenges challenges_won".split()
    for name, net in book.table.nets.items():
        sums = {what: sum(counts[what, name, stage] for stage in (1, 2, 3)) for what in figures}
        yield Result(**_about(book, name, net), **sums)


def _stage_results(book: Book, counts: Counts) -> Iterator[StageResult]:
    figures = ("rounds", "yeses", "tokens", "showdowns", "showdowns_won")
    for name in book.table.nets:
        for stage in (1, 2, 3):
            if counts["rounds", name, stage]:
                sums = {what: counts[what, name, stage] for what in figures}
                yield StageResult(**_about(book, name), stage=stage, **sums)


def _matchups(book: Book) -> Iterator[Matchup]:
    taken: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for step in book.steps:
        for payer, payee, chips in step.side_payments:
            taken[payee, payer].append(chips)
            taken[payer, payee].append(-chips)
    for (name, opponent), amounts in taken.items():
        won = sum(chips > 0 for chips in amounts)
        yield Matchup(
            **_about(book, name, sum(amounts)),
            opponent_id=book.players[opponent].pk,
            won=won,
            lost=len(amounts) - won,
        )


def _highlights(book: Book) -> Iterator[Highlight]:
    best: dict[str, tuple[int, str, int, int, int]] = {}
    for step in book.steps:
        game = step.before.game
        if not game or not (step.side_payments or step.payouts):
            continue
        candidates = [
            (Kind.WIN if chips > 0 else Kind.LOSS, abs(chips), name, abs(chips))
            for name, chips in balances_of(step.side_payments).items()
        ]
        if step.token and step.payouts:
            candidates.append((Kind.POT, game.pot, step.token, game.pot))
            candidates.append((Kind.LONGEST, game.hands, step.token, game.pot))
        for kind, size, name, chips in candidates:
            if kind not in best or size > best[kind][0]:
                best[kind] = (size, name, chips, game.number, game.hands)
    for found, (_, name, chips, number, hand) in best.items():
        yield Highlight(**_about(book, name, chips), kind=str(found), game=number, hand=hand)
