from napalm_ledger.engine import story
from napalm_ledger.engine.play import replay
from tests.support.tables import DEAL, seated, yes

STEPS = replay(
    [
        *seated(tokens_to_win=2),
        *(DEAL, yes("Ana"), yes("Ana Ben Cy", won="Ana Ben"), yes("Ben")),
        *(DEAL, yes("Ana Cy Di", won="Di"), yes("Ben")),
    ]
)


def test_turning_points():
    assert story.turning_points(STEPS, str) == [
        ("Biggest showdown", "Di took 16 from Ana and Cy", 1, 2),
        ("Biggest pot, snatched", "Ben took 8, with Ana one token short", 1, 2),
        ("Doubled payout", "Ana and Ben tied, so it cost Cy 8, not 4", 1, 1),
    ]


def test_nets_after_each_hand():
    assert [list(nets.values()) for nets in story.nets_by_hand(STEPS)] == [
        [],
        [3, 3, -9, -1],
        [-6, 10, -18, 14],
    ]


def test_a_game_s_nets():
    (game,) = story.split_into_games(STEPS)
    assert list(game.nets.items()) == [("Di", 14), ("Ben", 10), ("Ana", -6), ("Cy", -18)]
