import pytest

from napalm_ledger.books.actions import importing
from napalm_ledger.books.actions.stars import set_star
from napalm_ledger.books.journal import edits, fixes, stars
from napalm_ledger.books.models import Night
from napalm_ledger.books.portable_ledger import read_ledger
from napalm_ledger.engine import entries as e
from napalm_ledger.exchange.ledger_file import reader, writer
from tests.support import books
from tests.support.books import start
from tests.support.pages import fields_of, press, question_before, text_of, url
from tests.support.tables import CLOSE, DEAL, NOBODY, SPOILED, seated, yes

SECOND_DEAL = 7  # Its place among the entries.


@pytest.fixture
def night(host):
    hands = [DEAL, SPOILED, DEAL, yes("Ana Cy", won="Cy"), SPOILED, DEAL, NOBODY]
    night = books.start(*seated(), *hands)
    page = host.get(url(night, "hands/1/2/"))
    assert "Guests see it, and so does anyone who gets" in page.text
    press(host, page, "Star this hand", is_on="yes", caption="<i>What</i> a bluff")
    return night


def starred(night):
    return {hand.number: line for hand, line in stars.starred_hands(books.reloaded(night)).items()}


def test_a_star_leads_the_moments_until_it_is_removed(host, night):
    said = text_of(host.get(url(night)))
    assert "★ Starred “<i>What</i> a bluff” Game 1, hand 2 Biggest showdown" in said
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


def star_every_hand(night, *captions):
    deals = stars.hands_by_deal_line(books.reloaded(night))
    for deal, caption in zip(deals, captions, strict=True):
        set_star(night, deal, True, caption)
    return night


@pytest.mark.parametrize(
    ("rounds", "said"),
    [
        ([yes("Ana"), yes("Ben"), yes("Ana")], "Ana took 2 tokens and Ben took a token"),
        ([NOBODY, NOBODY], "Nobody said yes"),
        ([yes("Ana Cy", won="Ana Cy")], "Ana and Cy tied, and nothing moved"),
        ([yes("Di")], "Di said yes alone, and got no token"),
        ([SPOILED], "No round was recorded"),
        (
            [yes("Ana Cy", won="Cy"), e.SkipAhead(tokens={"Ben": 5})],
            "Cy took $4.00 from Ana, and Ben won the pot of $4.00",
        ),
    ],
)
def test_a_star_with_no_line_says_what_happened(host, rounds, said):
    night = star_every_hand(books.start(*seated(last_yes_token=False), DEAL, *rounds), "")
    assert f"★ Starred {said} Game 1, hand 1" in text_of(host.get(url(night)))


def test_starred_hands_are_listed_newest_first_with_what_happened(host, night):
    later = books.start(*seated(), DEAL, yes("Ben"), SPOILED, DEAL, NOBODY, day="2026-03-13")
    star_every_hand(later, "", "Zzz")
    books.start(*seated(), DEAL, day="2026-03-20")
    page = host.get("/nights/?starred=1")
    assert (
        "“Zzz” Nobody said yes Friday 13 March 2026 · Game 1, hand 2 "
        "13Mar Ben took a token Friday 13 March 2026 · Game 1, hand 1 "
        "6Mar “<i>What</i> a bluff” Cy took $8.00 from Ana Friday 6 March 2026 · Game 1, hand 2"
    ) in text_of(page)
    assert f'href="{url(night, "hands/1/2/")}"' in page.text
    assert "Zzz" not in host.get("/nights/?starred=1&q=bluff").text


def test_the_picture_keeps_every_line_its_date_and_both_winners(host):
    winners = ["Wolfeschlegelsteinhausenbergerdorff the Elder", "Anastasia Featherstonehaugh"]
    names = [*winners, "Cy", "Di"]
    tie = e.Round(tuple(names), winners=tuple(winners))
    hands = [DEAL, tie, SPOILED] * 4
    title = "The night of the very long title " * 3
    night = books.start(*seated(names), *hands, e.EndGame(e.PotFate.REFUND), CLOSE, title=title)
    captions = ["One", "Two", "Three", "and so on " * 11 + "to the end"]
    star_every_hand(night, *captions)
    texts = host.get(url(night, "recap/")).context["picture"].texts
    letters = "".join(text.words for text in texts).replace(" ", "")
    for wanted in (title, "Friday 6 March 2026", *winners, *captions):
        assert wanted.replace(" ", "") in letters
    assert max(len(text.words) for text in texts) < 60


def test_removing_a_star_asks_first_if_its_line_would_be_lost(host):
    page = url(start(*seated(), DEAL), "hands/1/1/")
    form = fields_of(host.get(page), "Star this hand") | {"is_on": "yes"}
    assert "ask-first" not in host.post(page, form, follow=True).text
    starred = host.post(page, form | {"caption": "What a bluff"}, follow=True)
    assert "Its line will be lost" in question_before(starred, "Remove the star")
