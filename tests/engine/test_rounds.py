import pytest
from hypothesis import given

from napalm_ledger.engine import codec, words
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.breakdown import break_down
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.refusal import RefusedEntry
from tests.support.drawn import nights
from tests.support.tables import CLOSE, DEAL, NOBODY, SPOILED, seated, table_of, yes

SIX = "Ana Ben Cy Di Ed Flo"


@pytest.mark.parametrize(
    ("yeses", "winners", "chips_won"),
    [
        ("Ana Ben Cy", "Ana", [12, -6, -6, 0, 0, 0]),
        ("Ana Ben Cy", "Ana Ben", [6, 6, -12, 0, 0, 0]),
        ("Ana Ben Cy Di Ed", "Ana Ben Cy", [12, 12, 12, -18, -18, 0]),
        ("Ana Ben", "Ana Ben", [0, 0, 0, 0, 0, 0]),
    ],
)
def test_each_loser_pays_each_winner_the_pot(yeses, winners, chips_won):
    table = table_of(*seated(SIX), DEAL, yes(yeses, won=winners))
    ante = 1
    assert list(table.nets.values()) == [chips - ante for chips in chips_won]
    assert table.pot == 6
    assert not any(table.game.tokens.values())


def test_a_cap_limits_each_payment_and_a_tie_still_multiplies_it():
    table = table_of(*seated(cap=3), DEAL, yes("Ana Ben Cy", won="Ana Ben"))
    assert table.nets == {"Ana": 2, "Ben": 2, "Cy": -7, "Di": -1}


def test_a_round_with_no_yes_moves_the_stage_and_nothing_else():
    table = table_of(*seated(), DEAL, NOBODY)
    assert table.hand.stage.number == 2
    assert table.pot == 4
    assert set(table.nets.values()) == {-1}


def test_the_winning_token_takes_the_pot_at_once():
    table = table_of(*seated(tokens_to_win=2), DEAL, yes("Ana"), yes("Ana"))
    assert table.game is None
    assert table.hand is None
    assert table.nets["Ana"] == 3
    assert table.tokens("Ana") == 0
    assert table.finished[0].winner == "Ana"


@pytest.mark.parametrize(("last_yes_token", "tokens"), [(True, 1), (False, 0)])
def test_an_unchallenged_last_yes_follows_the_house_rule(last_yes_token, tokens):
    table = table_of(*seated(last_yes_token=last_yes_token), DEAL, yes("Di"), yes("Cy"))
    assert table.tokens("Di") == tokens
    assert table.tokens("Cy") == 1


def test_once_the_dealer_leaves_the_player_before_them_is_last_and_can_be_challenged():
    table = table_of(*seated(), DEAL, e.Leave("Di"), yes("Cy", challenged="Ana", won="Ana"))
    assert table.nets["Ana"] == 3
    assert table.nets["Cy"] == -5


def test_a_latecomer_catches_up_to_the_most_that_anyone_has_paid():
    entries = [*seated(catch_up=True), DEAL, SPOILED, DEAL, SPOILED, e.Join("Ed"), DEAL]
    assert set(table_of(*entries).nets.values()) == {-3}


def test_changed_rules_reprice_nothing_already_played():
    table = table_of(*seated(cap=2), DEAL, SPOILED, e.ChangeRules({"ante": 5, "cap": None}), DEAL)
    assert table.pot == 24
    assert table.game.stake == 24


@pytest.mark.parametrize(
    ("entries", "reason"),
    [
        ([NOBODY], "must be dealt"),
        ([DEAL, DEAL], "still under way"),
        ([DEAL, yes("Ana Ben")], "needs a winner"),
        ([DEAL, yes("Ana", won="Ana")], "no showdown"),
        ([DEAL, yes("Ana Ben", won="Cy")], "Cy did not say yes"),
        ([DEAL, yes("Ana Ana", won="Ana")], "twice"),
        ([DEAL, yes("Ana Ben", won="Ana Ana")], "twice"),
        ([DEAL, yes("Ana", challenged="Ben", won="Ben")], "last to declare, Di"),
        ([DEAL, e.Join("Ed"), yes("Ed")], "Ed is not in this hand"),
        ([DEAL, e.Leave("Ana"), e.Join("Ana"), yes("Ana")], "Ana is not in this hand"),
        ([DEAL, e.Leave("Ana"), e.Leave("Ben"), e.Leave("Cy")], "needs two"),
        ([DEAL, e.Move("Ana", "Cy")], "still under way"),
        ([DEAL, e.ChangeRules({"ante": 2})], "still under way"),
        ([DEAL, yes("Ana"), SPOILED, e.ChangeRules({"tokens_to_win": 1})], "Ana holds"),
        ([e.ChangeRules({"ante": 1001})], "1 to 1,000"),
        ([e.Join("Ana")], "already seated"),
        ([e.Join("Ed"), e.Join("Flo"), e.Join("Gus"), e.Join("Hal")], "seven are seated"),
        ([e.BuyIn("Ana", 5, seller="Ana")], "own stack"),
        ([e.BuyIn("Ana", 0)], "1 or more"),
        ([e.Transfer("Ana", "Zoe", 1)], "Zoe has not joined"),
        ([e.SharedCost("Ana", 5, ())], "one or more"),
        ([e.SharedCost("Ana", 0, ("Ben",))], "above zero"),
        ([e.SharedCost("Ana", 5, ("Ben", "Ben"))], "twice"),
        ([e.SharedCost("Ana", 5, ("Zoe",))], "Zoe has not joined"),
        ([e.StartGame("Ana")], "still under way"),
        ([e.Results({"Ana": 0})], "stand alone"),
        ([CLOSE], "still under way"),
    ],
)
def test_what_cannot_happen_is_refused_at_its_entry(entries, reason):
    night = [*seated(), *entries]
    with pytest.raises(RefusedEntry, match=reason) as refused:
        replay(night)
    assert refused.value.index == len(night) - 1


def test_three_may_start_only_short_handed():
    assert table_of(*seated("Ana Ben Cy", short_handed=True), DEAL).pot == 3
    with pytest.raises(RefusedEntry, match="4 or more"):
        table_of(*seated("Ana Ben Cy"))


@given(nights())
def test_nets_and_the_pot_always_sum_to_zero(entries):
    for step in replay(entries):
        assert sum(step.after.nets.values()) + step.after.pot == 0


@given(nights())
def test_the_parts_of_a_net_add_up_to_it(entries):
    breakdowns = break_down(replay(entries))
    nets = table_of(*entries).nets
    assert {name: breakdowns[name].net for name in nets} == nets


@given(nights())
def test_every_entry_survives_encoding_and_has_a_sentence(entries):
    for step in replay(entries):
        assert codec.decode_entry(codec.encode_entry(step.entry)) == step.entry
        assert words.narrate_step(step, "USD").endswith(".")
