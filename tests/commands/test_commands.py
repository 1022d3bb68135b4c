import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from decimal import Decimal

import pytest

from napalm_ledger.cli import COMMANDS
from tests.support import EXAMPLES
from tests.support.processes import ledger_file, refusal
from tests.support.tables import NOBODY, seated

RELEASED = EXAMPLES / "released"


def balances(plan):
    totals = Counter()
    for debt in plan:
        totals[debt["from"]] -= Decimal(debt["amount"])
        totals[debt["to"]] += Decimal(debt["amount"])
    return totals


@pytest.mark.parametrize(
    "name",
    [
        "one-hand",
        "plain-night",
        "rough-nights",
        "fallen-behind",
        "distracted-nights",
        "out-of-the-room",
    ],
)
@pytest.mark.cold_start
def test_the_example_nights_give_their_expected_standings(new_ledger, name):
    expected = json.loads((EXAMPLES / "nights" / f"{name}.expected.json").read_bytes())["nights"]
    found = json.loads(new_ledger.output("replay", EXAMPLES / "nights" / f"{name}.json", "--json"))
    for wanted, night in zip(expected, found["nights"], strict=True):
        if plan := wanted.pop("settle", None):  # Any plan as short will do.
            assert len(night["settle"]) == len(plan)
            assert balances(night["settle"]) == balances(plan)
        assert {key: night[key] for key in wanted} == wanted
    assert not new_ledger.folder.exists()


@pytest.mark.cold_start
def test_help_lists_only_our_commands(ledger):
    printed = ledger.output("--help")
    assert all(name in printed for name in COMMANDS)
    assert "flush" not in printed


@pytest.mark.cold_start
def test_judge(ledger):
    verdict = json.loads(ledger.output("judge", "As Td", "Ks Qd", "Ah Tc", "--json"))
    assert verdict["winners"] == [0, 2]
    printed = ledger.output("judge", "As Td", "Ks Qd").splitlines()
    assert [row.endswith(" (wins)") for row in printed if "  Hand " in row] == [True, False]
    assert "“1s” is not a card" in refusal(ledger.run("judge", "1s Td", "Ks Qd"))


def test_a_bad_file_is_refused_in_words_and_stores_nothing(ledger, tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps(ledger_file(*seated(), NOBODY)))
    assert "entry 6: No hand is under way" in refusal(ledger.run("import", tmp_path / "bad.json"))
    assert "missing.json" in refusal(ledger.run("import", tmp_path / "missing.json"))
    assert ledger.nights() == []


@pytest.mark.cold_start
def test_a_sheet_s_question_names_the_flag_that_answers_it(ledger, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("Date,Ana,Ben\n3/4/2026,450,-450")
    assert "--dates dmy" in refusal(ledger.run("import", sheet))
    ledger.output("import", sheet, "--dates", "dmy", "--cents", "--currency", "eur")
    assert "2026-04-03,Ben,-4.50,EUR" in ledger.output("export", "--csv")


@pytest.mark.cold_start
def test_a_database_from_a_newer_version_is_refused_untouched(new_ledger):
    new_ledger.folder.mkdir()
    path = shutil.copy(RELEASED / "database-1.sqlite3", new_ledger.folder / "ledger.sqlite3")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (99, 'books', '9999_future', '')")
    before = path.read_bytes()
    assert "newer version" in refusal(new_ledger.run("verify"))
    assert path.read_bytes() == before


@pytest.mark.cold_start
def test_serve_says_where_everything_is_and_keeps_it_private(new_ledger):
    new_ledger.serve()
    assert "█" in new_ledger.printed
    assert str(new_ledger.folder) in new_ledger.printed
    for path in [new_ledger.folder, *new_ledger.folder.iterdir()]:
        assert not path.stat().st_mode & 0o077, f"Other users can get at {path}."
    assert f":{new_ledger.port}/pair/" in new_ledger.output("pair")
    second = new_ledger.run("serve", "--host", "127.0.0.1", "--port", new_ledger.port)
    assert f"Port {new_ledger.port} is already in use" in refusal(second)


@pytest.mark.cold_start
def test_the_demo_is_labelled_and_never_touches_real_data(new_ledger):
    _, page = new_ledger.serve("demo", "--nights", "2").paired().get("/nights/")
    assert page.count(b">Unpaid<") == 2
    assert page.count(b">Open<") == 1
    assert b"Made-up demo" in page
    assert not new_ledger.folder.exists()
