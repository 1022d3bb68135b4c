"""A night as it is retold: who won, the standings, the chart and the moments."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from napalm_ledger.books.journal import stars
from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.statistics.league import rank_by_net
from napalm_ledger.books.statistics.records import has_record_showdown
from napalm_ledger.books.statistics.scope import CHIPS, Scope
from napalm_ledger.engine import money, story
from napalm_ledger.engine.names import join_with_and
from napalm_ledger.engine.story import TurningPoint
from napalm_ledger.engine.words import pluralize

from . import charts
from .accounts import Account, accounts

A_REAL_DIP = 10  # One tenth of the winnings.


class Placed(NamedTuple):
    rank: int
    account: Account
    net: int  # In money, or in chips for a night of fun.


@dataclass(frozen=True)
class NightStory:
    book: Book
    with_history: bool = True  # A guest may not be meant to learn of other nights.

    @cached_property
    def currency(self) -> str | None:
        night = self.book.night
        return night.currency if night.chip_value or self.book.table.results else None

    @cached_property
    def accounts(self) -> dict[str, Account]:
        return accounts(self.book)

    @cached_property
    def standings(self) -> list[Placed]:
        nets = {n: a.won if self.currency else a.parts.net for n, a in self.accounts.items()}
        return [Placed(rank, self.accounts[n], nets[n]) for n, rank in rank_by_net(nets).items()]

    @cached_property
    def winners(self) -> list[Placed]:
        return [placed for placed in self.standings if placed.rank == 1 and placed.net > 0]

    @property
    def headline(self) -> str:
        names, is_over = [w.account.player.name for w in self.winners], self.book.table.closed
        if not names:
            return "Everyone broke even" if is_over else "Nobody is ahead yet"
        if len(names) > 2:
            return f"{len(names)} share the {'night' if is_over else 'lead'}"
        return join_with_and(names) + (
            "'s night" if is_over else " lead" if names[1:] else " leads"
        )

    @property
    def winnings(self) -> str:
        net = self.winners[0].net if self.winners else 0
        if self.currency:
            return money.format_money(net, self.currency, signed=True) if net else ""
        return f"+{pluralize(net, 'chip')}" if net else ""

    @property
    def facts(self) -> list[str]:
        night, table = self.book.night, self.book.table
        games = len(table.finished) + bool(table.game)
        facts = [night.title, f"{night.date:%A} {night.date.day} {night.date:%B %Y}"]
        facts += [pluralize(games, "game"), pluralize(len(self.hands), "hand")] if games else []
        if gap := -sum((table.results or {}).values()):
            facts.append(f"{money.format_money(gap, night.currency)} unaccounted for")
        return [fact for fact in [*facts, "" if self.currency else "for fun"] if fact]

    @property
    def how_it_was_won(self) -> str:
        if self.book.table.results or len(self.winners) != 1 or len(self.hands) < 2:
            return ""
        name = self.winners[0].account.player.name
        lowest = min(nets.get(name, 0) for nets in self._nets)
        if -lowest * A_REAL_DIP > self.book.table.nets[name]:
            return f"Down {self.worth(-lowest)} at one point, and came back"
        return "Hardly ever down" if lowest else "Never ended a hand down"

    @cached_property
    def hands(self) -> list[story.HandStory]:
        return story.split_into_hands(self.book.steps)

    @cached_property
    def moments(self) -> list[TurningPoint]:
        """Stars first."""
        told = [
            TurningPoint("★ Remembered", f"“{caption}”" if caption else self._gist(hand), *hand[:2])
            for hand, caption in stars.starred_hands(self.book).items()
        ]
        for point in story.turning_points(self.book.steps, self.worth):
            could_be = point.title == "Biggest showdown" and self.with_history
            if could_be and has_record_showdown(self.book.night):
                point = point._replace(title="Biggest showdown, a new record")
            told.append(point)
        return told

    @cached_property
    def chart(self) -> charts.LineChart | None:
        if not self.hands:
            return None
        book, page = self.book, self.book.night.get_absolute_url()
        moments = [
            charts.Moment(f"Game {game}, hand {number}", f"{page}hands/{game}/{number}/")
            for game, number, _ in self.hands
        ]
        each = book.night.chip_value or 1
        nets = {
            book.players[n]: [at.get(n, 0) * each for at in self._nets] for n in book.table.ring
        }
        return charts.lines(
            [charts.Moment("Start"), *moments],
            nets,
            Scope(self.currency or CHIPS).format_amount,
            charts.MOST_POINTS_IN_A_NIGHT,
        )

    def worth(self, chips: int) -> str:
        night = self.book.night
        if night.chip_value:
            return money.format_money(chips * night.chip_value, night.currency)
        return pluralize(chips, "chip")

    @cached_property
    def _nets(self) -> list[Mapping[str, int]]:
        return story.nets_by_hand(self.book.steps)

    def _gist(self, hand: story.HandStory) -> str:
        points = story.turning_points([self.book.steps[at] for at in hand.span], self.worth)
        return points[0].text if points else f"Hand {hand.number} of game {hand.game}"
