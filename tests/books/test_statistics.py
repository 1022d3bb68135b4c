"""Every figure, on one small night worked out from the rules.

Hand 1, pot 4   Ana takes a token.
                Ana and Ben tie over Cy:          Ana +4, Ben +4, Cy −8.
                Di, last, is challenged by Cy:    Cy +4, Di −4.
Hand 2, pot 8   Ana beats Ben and Cy:             Ana +16, Ben −8, Cy −8.
                Nobody is in.
                Ana takes a token, and the pot:   Ana +8.
Antes are 2 each. Nets: Ana +26, Ben −6, Cy −14, Di −6. A chip is 25 cents.
"""

from datetime import date

import pytest
from django.db.models import Q

from napalm_ledger.books.actions import nights
from napalm_ledger.books.statistics import habits, records
from napalm_ledger.books.statistics.leaderboard import standings
from napalm_ledger.books.statistics.rates import Rate, divide_and_round
from napalm_ledger.books.statistics.running_nets import running_nets
from napalm_ledger.books.statistics.scope import Scope, available_units, years_played
from napalm_ledger.engine import entries as e
from tests.support.books import change, ending_at, play, player, start, undo
from tests.support.tables import CLOSE, DEAL, NOBODY, seated, yes

pytestmark = pytest.mark.django_db
USD, CHIPS = Scope("USD"), Scope("chips")
BIG = yes("Ana Ben Cy", won="Ana")
NIGHT = [
    *seated(tokens_to_win=2),
    *(DEAL, yes("Ana"), yes("Ana Ben Cy", won="Ana Ben"), yes("Di", challenged="Cy", won="Cy")),
    *(DEAL, BIG, NOBODY, yes("Ana"), CLOSE),
]


@pytest.fixture
def night():
    return start(*NIGHT, chip_value=25)


def nets(scope):
    return {standing.player.name: standing.net for standing in standings(scope)}


def test_the_leaderboard(night):
    rows = [
        (s.player.name, s.net, s.nights, s.per_night, s.pots, s.tokens, s.showdowns, s.challenges)
        for s in standings(USD)
    ]
    assert rows == [
        ("Ana", 650, 1, 650, 1, 2, (2, 2), (0, 0)),
        ("Ben", -150, 1, -150, 0, 0, (1, 2), (0, 0)),
        ("Di", -150, 1, -150, 0, 0, (0, 1), (0, 0)),
        ("Cy", -350, 1, -350, 0, 0, (1, 3), (1, 1)),
    ]


def test_records(night):
    assert [(b.title, b.figure, b.player.name, b.hand) for b in records.all_records(CHIPS)] == [
        ("Biggest pot", "+8", "Ana", 2),
        ("Biggest showdown win", "+16", "Ana", 2),
        ("Biggest showdown loss", "−8", "Cy", 1),
        ("Longest game", "2 hands", "Ana", 2),
        ("Best night", "+26", "Ana", None),
        ("Worst night", "−14", "Cy", None),
    ]


def test_habits_by_stage(night):
    assert [habit[1:] for habit in habits.stage_habits(USD, player("Ana"))] == [
        ((2, 2), (1, 2), (1, 1)),
        ((1, 2), (0, 1), (1, 1)),
        ((1, 2), (1, 1), (0, 0)),
    ]


def test_head_to_head(night):
    rivals = habits.rivals(CHIPS, player("Cy"))
    assert [(r.opponent.name, r.net, r.payments) for r in rivals] == [
        ("Di", 4, (1, 1)),
        ("Ben", -4, (0, 1)),
        ("Ana", -12, (0, 2)),
    ]
    assert habits.nemesis(rivals) is habits.best_customer(rivals) is None


def test_a_nemesis_takes_ten_side_payments():
    for _ in range(5):
        start(*NIGHT)
    assert habits.nemesis(habits.rivals(CHIPS, player("Cy"))).opponent.name == "Ana"
    assert habits.best_customer(habits.rivals(CHIPS, player("Ana"))).opponent.name == "Cy"


def test_nobody_is_ranked_on_a_handful():
    for _ in range(4):
        start(*NIGHT)
    ending_at({"Zoe": 900, "Ben": -900})
    assert standings(USD, "showdowns")[0].player.name == "Cy"  # 4 of 12, above Ana's 8 of 8.
    assert standings(USD, "per_night")[-1].player.name == "Zoe"
    assert (Rate(9, 9).percent, Rate(1, 12).percent, divide_and_round(-5, 2)) == (None, 8, -3)


def test_running_net_streaks_and_best_and_worst_nights():
    for day, net in [(5, 4), (1, 1), (2, 2), (3, 3), (4, -10), (6, -1), (7, -1)]:
        ending_at({"Ana": net, "Ben": -net}, day=f"2026-01-0{day}")
    running = running_nets(CHIPS).nets[player("Ana").pk]
    assert running == [0, 1, 3, 6, -4, 0, -1, -2]
    assert habits.streaks(running) == (3, 2, -2)
    extremes = records.best_and_worst_nights(USD, player("Ana"))
    assert [(best.figure, best.night.date.day) for best in extremes] == [
        ("+$4.00", 5),
        ("−$10.00", 4),
    ]


def test_currencies_fun_and_results_are_kept_apart(night):
    ending_at({"Ana": 1, "Ben": -1}, currency="EUR", day="2025-12-31")
    ending_at({"Ana": 100, "Ben": -100}, chip_value=0)
    start(e.Results({"Ana": 50, "Ben": -50}), CLOSE, chip_value=0)
    assert available_units(Q()) == ["USD", "EUR", "chips"]
    assert [nets(Scope(unit))["Ana"] for unit in available_units(Q())] == [700, 100, 127]
    assert standings(USD)[0].per_night == 350
    assert years_played() == [2026, 2025]
    assert nets(Scope("chips", last=date(2025, 12, 31))) == {"Ana": 1, "Ben": -1}


def test_open_binned_and_undone_count_nowhere():
    night = start(*NIGHT[:-1], e.Transfer("Ana", "Ben", 9))
    undo(night)
    assert nets(CHIPS) == {}
    play(night, CLOSE)
    assert nets(CHIPS)["Ana"] == 26
    nights.delete_night(night)
    assert (nets(CHIPS), records.all_records(CHIPS)) == ({}, [])


def test_a_correction_shows_at_once(night):
    change(night, BIG, yes("Ana Ben Cy", won="Ben"))
    assert nets(CHIPS) == {"Ben": 18, "Ana": 2, "Di": -6, "Cy": -14}
    assert records.all_records(CHIPS)[1].player.name == "Ben"
