"""Sheets in the shapes that real groups keep."""

import csv
import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange.sheets import reader
from napalm_ledger.exchange.sheets.answers import Answers, Question
from tests.support.sheets import example, read, results

FIRST = ("2026-02-24", {"Ana": 2600, "Ben": -4000, "Chloé": 1150, "Dev": 250})
SECOND = ("2026-03-03", {"Ana": -1500, "Ben": 2400, "Dev": 0, "Eli": -900})
WITHOUT_DEV = ("2026-03-03", {"Ana": -1500, "Ben": 2400, "Eli": -900})
PLAIN = "side-columns accounting odd-dates rebuys old-mac".split()
CASES = {name: ({}, [FIRST, SECOND]) for name in PLAIN} | {
    "cents": ({"cents": True}, [FIRST, SECOND]),
    "dates-once": ({"year": 2026}, [FIRST, SECOND]),
    "nicknames": ({"rename": {"Benny": "Ben"}}, [FIRST, SECOND]),
    "off-zero": ({"unbalanced": "skip"}, [FIRST, SECOND]),
    "zeros": ({"zero": "absent"}, [FIRST, WITHOUT_DEV]),
    "splitwise": ({"skip": ["Pizza"]}, [FIRST, WITHOUT_DEV]),
    "poker-now": ({"cents": True}, [FIRST]),
}


@pytest.mark.parametrize("name", CASES)
def test_each_gives_its_results(name):
    answers, expected = CASES[name]
    assert results(example(f"as-found/{name}"), **answers) == expected


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_is_read_from_its_tab_of_results(kind):
    assert results(example(f"as-found/workbook.{kind}")) == [FIRST, SECOND]


@given(
    st.sampled_from(list(CASES)),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([str, str.upper, str.lower]),
    st.sets(st.integers(0, 8)),
)
def test_however_it_is_saved(name, delimiter, encoding, case, blank_before):
    text = example(f"as-found/{name}").decode("mac_roman" if name == "old-mac" else "utf-8")
    file = io.StringIO()
    for at, row in enumerate(csv.reader(text.splitlines())):
        blank = [[""] * len(row)] * (at in blank_before)
        csv.writer(file, delimiter=delimiter).writerows([*blank, list(map(case, row))])
    answers, expected = CASES[name]
    found = results(file.getvalue().encode(encoding), **answers)
    assert [(day, {n.title(): won for n, won in nets.items()}) for day, nets in found] == expected


@given(
    st.lists(st.lists(st.integers(-9999, 9999), min_size=4, max_size=4), min_size=1, max_size=5),
    st.booleans(),
)
def test_any_results_come_back_either_way_round_whatever_stands_beside_them(nights, is_turned):
    names = ["Ana", "Max", "Mean Gene", "Zoe", "Best"]
    nets = [[*night, -sum(night)] for night in nights]
    days = [f"2026-03-{13 + at}" for at in range(len(nets))]
    table = [["Date", "Where", *names, "Check"]]
    table += [
        [day, "Ana's", *(n / 100 for n in night), 0] for day, night in zip(days, nets, strict=True)
    ]
    table.append(["Total", "", *(sum(column) / 100 for column in zip(*nets, strict=True)), ""])
    text = "\n".join(
        ",".join(map(str, row)) for row in (zip(*table, strict=True) if is_turned else table)
    )
    sheet = read(text)
    for found, night in zip(sheet.nights, nets, strict=True):
        assert [found.amounts.get(name, 0) for name in names] == night
    assert [hint for hint in sheet.hints if "disagree" in hint.text] == []


@pytest.mark.parametrize(
    ("name", "topic"),
    [
        ("cents", "cents"),
        ("poker-now", "cents"),
        ("dates-once", "year"),
        ("off-zero", "unbalanced"),
    ],
)
def test_what_needs_an_answer_asks_for_it(name, topic):
    with pytest.raises(Question) as asked:
        read(example(f"as-found/{name}"))
    assert asked.value.topic == topic


def test_results_that_its_totals_show_to_be_cents_are_never_read_as_dollars():
    with pytest.raises(Question, match="in cents"):
        read(example("as-found/cents"), cents=False)


def test_all_questions_are_asked_at_once():
    sheet = reader.read_sheet(b'Date,Ana,Ben\n3/4,"1,000",-5', Answers())
    assert [asked.topic for asked in sheet.obstacles] == ["dates", "year", "decimal", "unbalanced"]


def test_a_night_that_is_off_is_kept_with_nobody_s_figure_adjusted():
    kept = read(example("as-found/off-zero"), unbalanced="keep").nights[2:]
    assert [(n.amounts, n.unaccounted) for n in kept] == [
        ({"Ana": 800, "Ben": -500}, -300),
        ({"Ben": -1000, "Chloé": 950}, 50),
    ]


def test_a_column_of_figures_is_no_player_if_the_nights_balance_without_it():
    text = (
        "Date,Ana,Ben,Beers,Max\n2026-03-13,5,-5,12,5\n2026-03-20,-2,2,9,2\n2026-03-27,1,-1,7,1\n"
    )
    text += "2026-04-03,3,-3,8,3"
    assert {name for _, nets in results(text) for name in nets} == {"Ana", "Ben"}
    with pytest.raises(Question, match=r"sums to 3\.00"):  # One night is no such evidence.
        read("Date,Ana,Ben,Eli\n2026-03-13,8,-8,3")


def test_a_column_that_makes_up_the_difference_is_no_player():
    with pytest.raises(Question, match=r"sums to 3\.00"):
        read("Date,Ana,Ben,Difference\n2026-03-13,8,-5,-3\n2026-03-20,8,-6,-2")


def test_totals_that_disagree_are_reported():
    (hint,) = read("Name,2026-03-13,Total\nAna,5,7\nBen,-5,-5").hints
    assert "Ana has “7”, not 5.00" in hint.text


@pytest.mark.parametrize(
    ("ana", "ben"), [("20,,70", "20,40,10"), ("20,0,70", "20,2,10"), ("20,0,70", "60,2,10")]
)
def test_rebuys_are_amounts_or_counts_or_in_the_buy_in(ana, ben):
    text = f"Date,Player,Buy-in,Rebuys,Cash out\n2026-03-13,Ana,{ana}\n2026-03-13,Ben,{ben}"
    assert results(text) == [("2026-03-13", {"Ana": 5000, "Ben": -5000})]


@pytest.mark.parametrize("step", [1, -1])
def test_the_year_advances_where_the_months_wrap_in_either_direction(step):
    rows = [f"{day},1,-1" for day in ["20 Nov", "30 Dec", "6 Jan", "3 Feb"][::step]]
    days = [day for day, _ in results("\n".join(["Date,Ana,Ben", *rows]), year=2025)]
    assert days == ["2025-11-20", "2025-12-30", "2026-01-06", "2026-02-03"]
    with pytest.raises(Refusal, match="in no order"):
        read("Date,Ana,Ben\n3 Mar,1,-1\n6 Jan,1,-1\n3 Feb,1,-1", year=2025)


@pytest.mark.parametrize(
    ("stamp", "day"),
    [
        ("2026-03-14T02:00:00Z", "13"),
        ("2026-03-14T02:00:00+01:00", "14"),
        ("2026-03-14T00:00:00Z", "14"),
    ],
)
def test_only_a_moment_in_utc_moves_to_the_host_s_zone(stamp, day):
    ((found, _),) = results(f"Date,Ana,Ben\n{stamp},1,-1", time_zone="America/New_York")
    assert found == f"2026-03-{day}"


def repacked(**changes):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(example("as-found/workbook.xlsx"))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        results_tab = old.read("xl/worksheets/sheet2.xml")
        for name in old.namelist():
            change = changes.get(name.split("/")[-1].removesuffix(".xml"))
            new.writestr(name, change(results_tab) if change else old.read(name))
    return file.getvalue()


def test_of_several_tabs_with_results_the_host_says_which():
    twice = repacked(sheet1=lambda tab: tab)
    with pytest.raises(Question, match="“House rules” and “Results” hold results"):
        read(twice)
    assert results(twice, sheet=["results", "House rules"]) == [FIRST, SECOND]


FAR = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: example("as-found/workbook.xlsx")[:3000], "damaged"),
        (lambda: example("as-found/workbook.xls")[:1500], "damaged"),
        (lambda: repacked(sheet2=lambda tab: re.sub(b"</sheetData>", FAR, tab)), "1,000,000 cells"),
        (lambda: repacked(sheet2=lambda tab: tab + b" " * (51 << 20)), "limit of 50 MB"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    ],
)
def test_a_workbook_that_cannot_be_read_is_refused_in_words(make, message):
    with pytest.raises(Refusal, match=message):
        read(make())


def test_each_night_s_best_and_worst_are_no_players_even_where_they_cancel():
    assert results("Date,Ana,Ben,Best,Worst\n2026-03-13,5,-5,5,-5")[0][1].keys() == {"Ana", "Ben"}


def test_an_amount_is_never_taken_for_a_name():
    with pytest.raises(Refusal, match="should name a player"):
        read("Total,2026-03-13\n$5.00,5\n-$5.00,-5")


@pytest.mark.parametrize(
    ("unit", "currency"), [("₪{}", "ILS"), ("R$ {}", "BRL"), ("{} usd", "USD")]
)
def test_a_figure_is_known_beside_any_currency_s_sign(unit, currency):
    rows = [f"2026-03-{day},{unit.format(5)},{unit.format(-5)}" for day in range(13, 20)]
    nights = results("\n".join(["Date,Ante,Delta", *rows]), currency=currency)
    assert [nets for _, nets in nights] == [{"Ante": 500, "Delta": -500}] * 7
