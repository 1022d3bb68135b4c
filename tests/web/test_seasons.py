from datetime import date
from uuid import uuid4

import pytest

from napalm_ledger.books.models import Season
from napalm_ledger.books.statistics.awards import awards
from napalm_ledger.books.statistics.scope import CHIPS, Scope
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.rules import HouseRules
from tests.support.books import ending_at, start
from tests.support.pages import text_of, url
from tests.support.tables import CLOSE, DEAL, NOBODY, REFUND, seated, yes


def name_a_season(host, name, first, last):
    fields = {"name": name, "first": first, "last": last, "key": uuid4()}
    return host.post("/seasons/new/", fields, follow=True)


@pytest.fixture
def spring(db):
    ending_at({"Ana": 9, "Ben": -9}, day="2025-01-10")
    first = ending_at({"Ana": 3, "Ben": 1, "Cy": -4}, day="2025-03-07")
    return first, ending_at({"Ana": -3, "Cy": 5, "Di": -2}, day="2025-03-14")


def test_a_year_serves_until_a_season_is_named(host, spring):
    assert "2025 Ana is champion: +$9.00 After 3 nights" in text_of(host.get("/seasons/"))
    page = name_a_season(host, "Spring", "2025-03-01", "2025-05-31")
    places = [(p.rank, p.player.name, p.net, p.move) for p in page.context["league"].standings]
    assert places == [(1, "Ben", 100, 1), (1, "Cy", 100, 2), (3, "Ana", 0, -2), (4, "Di", -200, 0)]
    assert "Ben and Cy are champions" in text_of(page)
    assert "Rest of 2025 Ana is champion: +$9.00 After 1 night" in text_of(
        host.get("/seasons/2025/")
    )


def test_there_is_no_champion_until_it_is_over(host, spring):
    assert "Ana leads: +$9.00" in text_of(name_a_season(host, "Long", "2025-01-01", "2999-01-01"))


def test_seasons_run_forwards_and_never_overlap(host):
    name_a_season(host, "Spring", "2025-03-01", "2025-05-31")
    assert "would overlap Spring" in name_a_season(host, "Summer", "2025-05-31", "2025-08-31").text
    assert "before the first" in name_a_season(host, "Odd", "2025-08-31", "2025-07-01").text
    edit = f"/seasons/{Season.objects.get().uuid}/edit/"
    host.post(edit, {"name": "Spring", "first": "2025-03-01", "last": "2025-06-30"})
    assert Season.objects.get().last == date(2025, 6, 30)
    host.post(edit, {"remove": ""})
    assert not Season.objects.exists()


def test_a_recap_tells_the_season_as_that_night_left_it(host, spring):
    assert "Ana leads with +$12.00" in text_of(host.get(url(spring[0], "recap/")))


def test_each_award_needs_its_least_number_of_tries(db):
    def winners():
        found = (award for award in awards(Scope(CHIPS)) if award.winners)
        return {a.rule.title: [(p.name, *rate) for p, rate in a.winners] for a in found}

    hand = DEAL, NOBODY, yes("Ana Ben", won="Ben"), yes("Ana Cy", won="Cy")
    start(*seated(), *hand * 9, REFUND, CLOSE)
    assert winners() == {}
    snatch = DEAL, yes("Cy"), yes("Di"), yes("Di")
    again = e.StartGame("Di", HouseRules(tokens_to_win=2))
    start(*seated(tokens_to_win=2), *hand, *snatch, again, *snatch, CLOSE)
    assert winners() == {
        "Boldest yes": [("Ana", 20, 36)],
        "Lowballer": [("Ben", 10, 10)],
        "Pot snatcher": [("Di", 2, 2)],
    }
