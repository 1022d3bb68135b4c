import pytest

from napalm_ledger.books import audit
from napalm_ledger.books.actions import importing, merging
from napalm_ledger.books.models import Night
from napalm_ledger.engine import entries as e
from napalm_ledger.exchange.ledger_file import reader
from tests.support import books
from tests.support.pages import press
from tests.support.tables import CLOSE, DEAL, seated, yes


def raced(*undone):
    """As version 1.0.0 left a night when a round named Samm just as Samm was merged away."""
    night = books.start(*seated("Ana Ben Cy Samm"))
    for name in undone:
        books.undo(books.play(night, e.Join(name)))
    books.play(night, DEAL, yes("Samm"))
    line = night.lines.get(type="round")
    merging.merge_players(books.player("Samm"), books.player("Sam"))
    line.save(update_fields=["entry"])
    return night


@pytest.fixture
def damaged(db):
    """Its pot was carried, and one of its debts forgiven."""
    books.ending_at({"Ana": -3, "Ben": 3}, day="2026-02-27")
    bets = e.Transfer("Cy", "Ana", 5), e.Transfer("Di", "Ana", 2)
    night = books.start(*seated(), DEAL, *bets, e.EndGame(e.PotFate.CARRY), CLOSE)
    books.pay("Di", kind="forgiven")
    night.lines.filter(type="deal").update(entry={"type": "round", "yes": 7})
    return night


def test_its_pages_name_it_and_the_rest_still_open(host, damaged):
    for part in ("", "table/", "settle/", "log/"):
        assert str(damaged.uuid) in host.get(f"{damaged.get_absolute_url()}{part}").text
    line = damaged.debts.first().uuid
    for path in ("/", "/nights/", "/nights/new/", "/debts/", f"/debts/{line}/", "/stats/"):
        assert host.get(path).status_code == 200
    assert [str(damaged.uuid) in fault for fault in audit.find_faults(rebuild=True)] == [True]


def test_the_other_nights_are_exported_and_import_again(host, damaged):
    books.combine()
    due, content = books.due(), host.get("/data/ledger.json").content
    assert str(damaged.uuid) in host.get("/data/").text
    ledger = reader.read_ledger_file(content)
    assert len(ledger.nights) == 1
    for model in ("Payment", "Debt", "Night"):
        damaged._meta.apps.get_model("books", model).objects.all().delete()
    importing.import_ledger(ledger)
    assert books.due() == due


def test_it_can_be_set_aside(host, damaged):
    press(host, host.get(damaged.get_absolute_url()), "deleted nights")
    assert (Night.objects.not_deleted().count(), books.due()) == (1, [("Ana", "Ben", 300)])


def test_rebuilding_mends_what_a_merge_and_a_save_broke(db):
    night = raced("Sam", "Zoe")
    assert len(list(audit.find_faults())) == 1
    assert list(audit.find_faults(rebuild=True)) == []
    assert books.reloaded(night).table.tokens("Sam") == 1
