from datetime import date
from itertools import pairwise

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from napalm_ledger.books import audit
from napalm_ledger.books.models import Night, Player
from napalm_ledger.books.portable import demo, importing
from napalm_ledger.books.portable.ledger import PortableLedger
from napalm_ledger.engine.entries import Join
from napalm_ledger.web.presenters import charts
from tests.support.books import ending_at, pay, play, player, start, undo
from tests.support.pages import submit, text_of, url
from tests.support.tables import CLOSE, DEAL, REFUND, SPOILED, seated, yes


@pytest.mark.parametrize(
    ("page", "advice"),
    [
        ("/", "Start a night"),
        ("/nights/", "No nights yet. Start one"),
        ("/stats/", "Start a night"),
        ("/players/", "Add the regulars"),
        ("/debts/", "Nobody owes anything"),
    ],
)
def test_empty_pages_say_what_to_do_next(host, page, advice):
    assert advice in text_of(host.get(page))


def test_a_row_of_the_list_of_nights(host):
    start(*seated(tokens_to_win=1), DEAL, yes("Cy"), CLOSE)
    row = "Friday 6 March 2026 Ana, Ben, Cy, Di Pots: Cy Cy +$3.00"
    assert f"{row} Unpaid" in text_of(host.get("/nights/"))
    for name in ("Ana", "Ben", "Di"):
        pay(name)
    assert f"{row} Settled" in text_of(host.get("/nights/"))


def test_filtering_and_searching_nights(host):
    first = ending_at({"Ana": 1, "Ben": -1}, day="2026-01-02", title="At Jörg's")
    second = ending_at({"Ana": 1, "Cy": -1}, day="2026-02-06", note="Pizza (cold)")

    def found(**query):
        return [row.night for row in host.get("/nights/", query).context["rows"]]

    assert found() == [second, first]
    assert (
        found(q="JÖRG") == found(last="2026-01-02") == found(player=player("Ben").uuid) == [first]
    )
    assert found(q="(cold") == found(first="2026-01-03") == [second]
    assert "Write the date like" in host.get("/nights/", {"first": "soon"}).text


def test_editing_binning_and_bringing_back(host):
    night = ending_at({"Ana": 4, "Ben": -4})
    submit(host, night, "edit/", date="2026-04-01", title="New", currency="USD", chip_value="0.5")
    assert "Ana +$2.00" in text_of(host.get("/stats/?year=2026"))
    submit(host, night, "bin/")
    assert ["New" in host.get(page).text for page in ("/nights/", "/nights/?bin")] == [False, True]
    submit(host, night, "bin/", bring_back="")
    assert "New" in host.get("/nights/").text


def test_a_record_links_to_its_hand_and_the_hand_can_be_replayed(host):
    night = start(*seated(tokens_to_win=1), DEAL, yes("Ana Ben", won="Ben"), yes("Cy"), CLOSE)
    assert f'href="{url(night)}#g1h1"' in host.get("/stats/").text
    review = host.get(url(night)).text
    assert 'id="g1h1"' in review
    assert f'href="{url(night, "step/6/")}">Replay' in review  # The deal.
    assert "Ana paid Ben 4" in text_of(host.get(url(night, "step/7/")))


def test_query_counts_do_not_grow_with_the_number_of_nights(host):
    records = demo.made_up_ledger(30, date(2026, 6, 5)).nights

    def counts():
        night = Night.objects.counted().last()
        pages = [
            "/",
            "/nights/",
            "/stats/",
            "/players/",
            "/debts/",
            url(night),
            url(night, "settle/"),
        ]
        for page in [*pages, player("Ana").get_absolute_url()]:
            with CaptureQueriesContext(connection) as queries:
                assert host.get(page).status_code == 200
            yield page, len(queries)

    importing.add(PortableLedger(records[-5:]))
    with_few = dict(counts())
    importing.add(PortableLedger(records[:-5]))
    assert dict(counts()) == with_few
    assert len(host.get("/nights/?page=2").context["rows"]) == 11
    assert list(audit.faults()) == []


def test_a_long_crowded_chart_is_thinned_and_its_labels_never_overlap():
    nets = {Player(pk=n, name=f"P{n}"): [0, *[1000 * (n == 1) + n] * 520] for n in range(1, 15)}
    chart = charts.lines([str(at) for at in range(521)], nets, str)
    assert (len(chart.curves), chart.left_out, len(chart.rows)) == (12, 2, charts.MOST_POINTS)
    assert (chart.rows[0][0], chart.rows[-1][0], chart.rows[-1][1][0]) == ("0", "520", "1001")
    heights = [curve.label_y for curve in chart.curves]
    assert all(0 < upper <= lower - 20 < 350 for upper, lower in pairwise(heights))


def test_the_chart_of_a_long_evening_has_every_hand(host):
    night = start(*seated(), *[DEAL, SPOILED] * 60)
    rows = dict(host.get(url(night)).context["chart"].rows)
    assert [rows[f"Game 1, hand {n}"] for n in range(1, 61)] == [
        [f"−{n}"] * 4 for n in range(1, 61)
    ]


def test_an_arrival_that_was_undone_is_no_part_of_the_night(host):
    night = start(*seated(), Join("Zoe"))
    undo(night)
    assert "Zoe" not in host.get("/").text
    play(night, REFUND, CLOSE)
    assert host.get("/nights/", {"player": player("Zoe").uuid}).context["rows"] == []
