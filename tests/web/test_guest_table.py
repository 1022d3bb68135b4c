"""What a guest's phone leads with while a night is played."""

import pytest

from napalm_ledger.engine import entries as e
from napalm_ledger.web.models import WatchLink
from tests.support.books import play, player, start, undo
from tests.support.pages import browser, text_of
from tests.support.tables import DEAL, NOBODY, REFUND, seated, yes

pytestmark = pytest.mark.django_db


def page_of(night, name=None):
    link = WatchLink.objects.get_or_create(night=night)[0].get_absolute_url()
    return browser().get(link, {"me": player(name).uuid if name else "nobody"}, follow=True)


def said_to(night, name=None):
    return text_of(page_of(night, name))


def polled(page):
    sent = {"stamp": page.context["stamp"], "ended": page.context["games_ended"]}
    return page.client.get(f"{page.request['PATH_INFO']}state/", sent)


def test_a_guest_s_own_payment_comes_first_with_its_money():
    night = start(*seated(), DEAL, yes("Ana Ben Cy", won="Ana"), chip_value=25)
    said = said_to(night, "Cy")
    assert "You pay Ana 4 $1.00 Pot 4" in said
    assert "Ben pays Ana 4 $1.00 Cy pays Ana 4 $1.00" in said_to(night, "Di")
    assert "Ben pays you 4 $1.00 Cy pays you 4 $1.00" in said_to(night, "Ana")


@pytest.mark.parametrize("later", [yes("Di"), e.SkipAhead(deals=1)])
def test_a_payment_stays_through_the_deal_and_goes_with_later_play(later):
    night = start(*seated(), DEAL, NOBODY, NOBODY, yes("Ana Cy", won="Ana"), DEAL)
    assert "You pay Ana 4" in said_to(night, "Cy")
    assert "You pay" not in said_to(play(night, later), "Cy")


def test_the_dealer_is_prompted_and_everyone_sees_what_wins_the_stage():
    night = start(*seated(), DEAL, NOBODY)
    assert "You deal Deal 3 more each" in said_to(night, "Di")
    assert "You speak first" in said_to(night, "Ana")
    assert "5 cards low Best is 7-5-4-3-2" in said_to(night)
    play(night, NOBODY, NOBODY)
    assert "You deal the next hand" in said_to(night, "Ana")
    assert "You deal" not in said_to(night, "Di")


def test_a_latecomer_sees_when_they_play_and_what_they_catch_up():
    night = start(*seated(catch_up=True), DEAL, e.Join("Ed"), chip_value=0)
    assert "You play from the next deal" in said_to(night, "Ed")
    assert "You ante 2 Pot" in said_to(play(night, e.EndHand()), "Ed")


@pytest.mark.parametrize(
    "ending", [yes("Ben"), e.SkipAhead(tokens={"Ben": 1}), e.EndGame(e.PotFate.WINNERS, ("Ben",))]
)
def test_a_pot_won_in_any_way_is_shown_and_celebrated_once(ending):
    night = start(*seated(tokens_to_win=1), DEAL)
    before = page_of(night, "Ana")
    play(night, ending)
    assert "Ben takes the pot 4 $4.00" in text_of(polled(before))
    assert "blazing" in polled(before).text

    reloaded = page_of(night, "Ben")
    assert "You take the pot" in text_of(reloaded)
    play(night, e.Join("Ed"))
    assert "blazing" not in reloaded.text + polled(reloaded).text


def test_a_game_without_a_winner_says_what_became_of_the_pot():
    said = said_to(start(*seated(), DEAL, REFUND))
    assert "The game is over The game was ended early, and the pot refunded." in said


@pytest.mark.parametrize(("target", "marked"), [(1, 0), (2, 1)])
def test_only_a_player_with_a_token_is_marked_as_needing_one_more(target, marked):
    night = start(*seated(tokens_to_win=target), DEAL, e.SkipAhead(tokens={"Ana": target - 1}))
    assert said_to(night).count("Needs 1 more") == marked


def test_only_buyers_have_a_stack_and_it_is_approximate_until_counted():
    night = start(*seated(), e.BuyIn("Ana", 20), e.SkipAhead(deals=2))
    assert said_to(night).count("Stack") == 1
    assert "Stack about 18" in said_to(night)
    play(night, e.Count({"Ana": 15}, ("Ben",)))
    assert "Stack 15" in said_to(night)
    assert "Chips were counted: Ana 15." in said_to(night)


def test_arrivals_are_left_out_of_the_news():
    night = start(*seated(), e.BuyIn("Ana", 20), e.BuyIn("Ana", 7), DEAL, e.Join("Guss"))
    assert "sat down" not in said_to(night)
    assert "bought 20" not in said_to(night)
    assert "Ana bought 7 chips" in said_to(night)
    undo(night)
    assert "Guss" not in said_to(night)
    undo(night)
    assert "Undone: " in said_to(night)
