import pytest

from napalm_ledger.books.actions import importing
from napalm_ledger.books.journal import edits, fixes, stars
from napalm_ledger.books.models import Night
from napalm_ledger.books.portable_ledger import read_ledger
from napalm_ledger.engine import entries as e
from napalm_ledger.exchange.ledger_file import reader, writer
from tests.support import books
from tests.support.pages import press, text_of, url
from tests.support.tables import DEAL, NOBODY, SPOILED, seated, yes

SECOND_DEAL = 7  # Its place among the entries.


@pytest.fixture
def night(host):
    hands = [DEAL, SPOILED, DEAL, yes("Ana Cy", won="Cy"), SPOILED, DEAL, NOBODY]
    night = books.start(*seated(), *hands)
    page = host.get(url(night, "hands/1/2/"))
    assert "Guests and the recap will show this line" in page.text
    press(host, page, "Star this hand", is_on="yes", caption="<i>What</i> a bluff")
    return night


def starred(night):
    return {hand.number: line for hand, line in stars.starred_hands(books.reloaded(night)).items()}


def test_a_star_leads_the_moments_until_it_is_removed(host, night):
    said = text_of(host.get(url(night)))
    assert "★ Remembered “<i>What</i> a bluff” Game 1, hand 2 Biggest showdown" in said
    press(host, host.get(url(night, "hands/1/2/")), "Remove the star")
    assert starred(night) == {}


@pytest.mark.parametrize(
    ("edit", "hands"),
    [
        (lambda _: edits.Edit(SECOND_DEAL, SECOND_DEAL + 1, [e.Deal("Cy")]), [2]),
        (lambda _: edits.Edit(SECOND_DEAL, SECOND_DEAL, [DEAL, SPOILED]), [3]),
        (lambda book: fixes.with_player_replaced(book, "Cy", "Zoe"), [2]),
        (lambda book: fixes.without_hand(book, 5), [1]),
        (lambda book: fixes.without_hand(book, SECOND_DEAL), []),
    ],
)
def test_a_star_stays_with_its_hand_through_a_correction_a_file_and_an_undo(night, edit, hands):
    book = books.reloaded(night)
    books.correct(book, edit(book))
    text = writer.write_ledger_file(read_ledger())
    Night.objects.all().delete()
    (night,) = importing.import_ledger(reader.read_ledger_file(text.encode())).nights
    assert (list(starred(night)), writer.write_ledger_file(read_ledger())) == (hands, text)
    books.undo(night)
    assert starred(night) == {2: "<i>What</i> a bluff"}
