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
    assert list(story.turning_points(STEPS)) == [
        ("Doubled payout", "Ana and Ben tied, so it cost Cy 8, not 4.", 1, 1),
        ("Biggest showdown", "Di took 16 from Ana and Cy.", 1, 2),
        ("Pot snatched", "Ben took 8, with Ana one token short.", 1, 2),
    ]


def test_nets_after_each_hand():
    assert [list(nets.values()) for _, nets in story.nets_by_hand(STEPS)] == [
        [0, 0, 0, 0],
        [3, 3, -9, -1],
        [-6, 10, -18, 14],
    ]


def test_a_game_s_race_and_nets():
    (game,) = story.games(STEPS)
    assert game.race == {"Ana": [(1, 1)], "Ben": [(1, 3), (2, 2)], "Cy": [], "Di": []}
    assert list(game.nets.items()) == [("Di", 14), ("Ben", 10), ("Ana", -6), ("Cy", -18)]
