import pytest

from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.refusal import Refusal
from tests.support.tables import DEAL, FOUR, NOBODY, REFUND, SPOILED, seated, table_of, yes


def payouts_on_ending(entries, fate):
    """What each player gets from the pot if the game is ended after these entries."""
    steps = replay([*entries, e.EndGame(fate)])
    return steps[-1].payouts


def test_the_deal_passes_clockwise_over_those_who_have_left():
    table = table_of(*seated(), DEAL, NOBODY, NOBODY, NOBODY, e.Leave("Ana"), DEAL)
    assert table.game.dealer == "Ben"
    assert table.hand.players == ("Cy", "Di", "Ben")


def test_the_deal_passes_from_where_the_last_dealer_now_sits():
    table = table_of(*seated(), DEAL, SPOILED, e.Move("Di", "Ben"), DEAL)
    assert table.game.dealer == "Cy"


def test_a_named_dealer_who_has_left_is_passed_over():
    table = table_of(*seated(), e.Leave("Di"), DEAL)
    assert table.game.dealer == "Ana"


def test_sitting_out_keeps_the_place_and_the_tokens():
    away = [DEAL, yes("Ben"), e.Leave("Ben"), e.Join("Ed", after="Ana"), e.Join("Ben")]
    table = table_of(*seated(), *away)
    assert table.seated == ("Ana", "Ed", "Ben", "Cy", "Di")
    assert table.tokens("Ben") == 1


@pytest.mark.parametrize(
    ("fate", "payouts"),
    [
        # A pot of 8, and one token each: 2 each, and two odd chips from the left of Ana.
        ("by_tokens", {"Ben": 3, "Cy": 3, "Ana": 2}),
        ("leader", {"Ben": 3, "Cy": 3, "Ana": 2}),
        ("refund", {"Ana": 2, "Ben": 2, "Cy": 2, "Di": 2}),
        ("carry", {"Ana": 2, "Ben": 2, "Cy": 2, "Di": 2}),
    ],
)
def test_a_game_ended_early_pays_out_its_pot_as_chosen(fate, payouts):
    played = [*seated(), DEAL, yes("Ana"), yes("Ben"), yes("Cy"), DEAL]
    assert payouts_on_ending(played, e.PotFate(fate)) == payouts


def test_the_odd_chip_goes_to_the_largest_remainder():
    played = [*seated(), DEAL, yes("Ana"), yes("Ben"), yes("Ben")]
    assert payouts_on_ending(played, e.PotFate.BY_TOKENS) == {"Ana": 1, "Ben": 3}
    assert payouts_on_ending(played, e.PotFate.LEADER) == {"Ben": 4}


def test_an_empty_table_can_only_be_refunded():
    empty = [*seated(), DEAL, SPOILED, *map(e.Leave, FOUR.split())]
    assert set(table_of(*empty, REFUND).nets.values()) == {0}
    with pytest.raises(Refusal, match="Nobody is seated"):
        table_of(*empty, e.EndGame(e.PotFate.LEADER))


def test_a_carried_game_resumes_with_its_antes_and_tokens():
    first = [*seated(), DEAL, yes("Ana"), e.EndGame(e.PotFate.CARRY)]
    carried = table_of(*first).finished[0].carried
    table = table_of(*first, e.StartGame("Ben", carried=carried))
    assert table.pot == 4
    assert table.tokens("Ana") == 1
    assert table.nets["Ana"] == -1


def test_a_token_is_carried_even_if_its_holder_has_no_ante_in_the_pot():
    seen = [DEAL, e.Join("Ed"), e.SkipAhead(stage=2, tokens={"Ed": 1, "Ana": 0})]
    carried = table_of(*seated(), *seen, e.EndGame(e.PotFate.CARRY)).finished[0].carried
    assert carried == dict.fromkeys(FOUR.split(), e.Carried(1, 0)) | {"Ed": e.Carried(0, 1)}


def test_buy_ins_change_stacks_and_what_is_owed_but_no_net():
    buying = [e.BuyIn("Ana", 20, paid_to="Ben"), e.BuyIn("Cy", 5, seller="Ana")]
    table = table_of(*seated(), *buying, e.BuyIn("Ben", 20, paid_to="Ben"))
    assert [table.stack(name) for name in FOUR.split()] == [15, 20, 5, 0]
    assert set(table.nets.values()) == {0}
    assert table.owed(chip_value=25) == {"Ana": 500, "Ben": -500, "Cy": 0, "Di": 0}
