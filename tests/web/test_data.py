from napalm_ledger.books.models import Night, Player
from napalm_ledger.engine import limits
from tests.support import EXAMPLES
from tests.support.books import ending_at
from tests.support.pages import fields_of, text_of, upload, url


def test_the_preview_says_what_is_matched_skipped_and_already_there(host):
    ending_at({"ANA": 1, "Zoe": -1})
    sheet = (EXAMPLES / "sheets" / "nights-across.csv").read_bytes()
    text = text_of(upload(host, sheet))
    assert "2 nights to add" in text
    assert "Read as nights across" in text
    assert "New players Ben, Chloé, Dev, Eli Matched to players Ana → ANA" in text
    (grid,) = upload(host, sheet).context["grids"]
    assert [mark.role for mark in grid.columns] == ["headings", "skip", "skip", "night", "night"]
    assert [mark.role for mark, _ in grid.rows] == ["date", *["player"] * 5, "skip"]
    assert Night.objects.count() == 1
    assert Player.objects.count() == 2
    upload(host, sheet, confirm="yes")
    assert "Already there 24 Feb 2026, 3 Mar 2026" in text_of(upload(host, sheet))


def test_an_answer_holds_only_for_the_file_it_was_given_about(host):
    sheet = b"Date,Ana,Ben\n3/4/2026,5,-5"
    answer = {"digest": upload(host, sheet).context["digest"], "dates": "dmy"}
    assert "3 April 2026" in upload(host, sheet, **answer).text
    assert "day first or month first" in upload(host, sheet.replace(b"5", b"6"), **answer).text


def test_the_ledger_file_goes_in_and_comes_out_the_same(host):
    content = (EXAMPLES / "released" / "ledger-1.json").read_bytes()
    upload(host, content, confirm="yes")
    assert host.get("/data/ledger.json").content == content
    assert host.get("/data/results.csv").content.startswith(b"\xef\xbb\xbfdate,player,net,currency")


def test_a_file_over_the_limit_is_refused(host, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1 << 20)
    assert "larger than the limit of 1 MB" in upload(host, b"x" * (2 << 20)).text


def test_a_past_night_is_typed_in_once_and_all_of_it_can_be_edited(host):
    typed = {"date": "2025-05-02", "name-0": "Ana", "won-0": "8", "name-1": "Benn", "won-1": "-5"}
    form = fields_of(host.get("/nights/past/"), "Save") | typed
    assert "add up to $3.00" in host.post("/nights/past/", form).text
    for _ in range(2):
        page = host.post("/nights/past/", form | {"is_off": "on"}, follow=True)
    assert "−$3.00 unaccounted for" in text_of(page)
    edit = url(Night.objects.get(), "results/")
    corrected = {"currency": "JPY", "won-0": "500", "name-1": "Ben", "won-1": "−500"}
    text = text_of(host.post(edit, fields_of(host.get(edit), "Save") | corrected, follow=True))
    assert "Ben −¥500" in text
    assert "unaccounted" not in text
    assert "Benn" not in text
