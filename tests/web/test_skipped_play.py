"""Play that was not recorded, chip counts and a pot played for, as the host looks back at them."""

from napalm_ledger.engine import entries as e
from tests.support.books import reloaded, start
from tests.support.pages import fields_of, submit, text_of, url
from tests.support.tables import CLOSE, DEAL, seated, yes

SET_UP = seated(tokens_to_win=3)


def played(night):
    return reloaded(night).entries[len(SET_UP) :]


def log_page(night, entry, page=""):
    book = reloaded(night)
    return f"log/{book.line_numbers[book.entries.index(entry)]}/{page}"


def test_the_log_adds_a_skip_that_names_only_the_tokens_that_changed(host):
    night = start(*SET_UP, DEAL, yes("Ana"))
    shown = fields_of(host.get(url(night, "add/skip-ahead/")), "Deals missed")
    assert (shown["deals"], shown["stage"], shown["tokens-0"]) == ("0", "2", "1")
    submit(host, night, "add/skip-ahead/", **shown | {"deals": 2, "stage": 3, "tokens-2": 2})
    assert played(night)[-1] == e.SkipAhead(2, 3, {"Cy": 2})


def test_a_skip_is_corrected_as_a_whole(host):
    skip = e.SkipAhead(2, None, {"Cy": 2})
    night = start(*SET_UP, skip, DEAL)
    page = log_page(night, skip)
    shown = fields_of(host.get(url(night, page)), "Deals missed")
    submit(host, night, page, **shown | {"deals": 3})
    assert played(night) == [e.SkipAhead(3, None, {"Cy": 2}), DEAL]
    assert reloaded(night).table.pot == 16


def test_the_breakdown_has_a_column_for_what_counts_moved(host):
    count = e.Count({"Ana": 5, "Ben": -7}, ("Ana",))
    night = start(*SET_UP, e.SkipAhead(1, None, {"Cy": 3}), count, CLOSE)
    said = text_of(host.get(url(night)))
    assert "Antes Pots Chip counts Net chips Result Ana −1 0 6 +5" in said
