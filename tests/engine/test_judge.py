import pytest

from napalm_ledger.engine.judge import judge_hands
from napalm_ledger.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("hands", "winners"),
    [
        ("2s 2h / As Kh", [0]),
        ("As Kh / Ad Qd", [0]),
        ("3s 2s / 4h 2d", [1]),  # Two suited, connected cards are only 3-high.
        ("As Ks / Ah Kd / Qs Js", [0, 1]),
        ("As 5h 4d 3c 2s / Ks Qh Jd Tc 8s", [1]),  # Ace-high, and so worse than king-high...
        ("As 5h 4d 3c 2s / Ah 6d 4c 3s 2h", [0]),  # ...but no straight.
        ("7s 5s 4s 3s 2s / Kh Kd Qc Jh 9d", [1]),  # A flush is worse than a pair.
        ("6s 5h 4d 3c 2s / Ah Ad Kc Qh Jd", [1]),  # So is a straight.
        ("7s 5h 4d 3c 2s / 7h 6d 4c 3s 2h", [0]),
        ("7s 5h 4d 3c 2s / 7h 5d 4c 3s 2h", [0, 1]),
        ("As 5h 4d 3c 2s Kh 9d / Qs Qh Qd 9c 7s 4h 2d", [0]),  # The wheel is a straight...
        ("As 5h 4d 3c 2s Kh 9d / 6s 5d 4c 3s 2h Kd 9c", [1]),  # ...and the lowest.
        ("As Ah Kd 9c 7s 3h 2d / Ad Ac Qd 9s 7h 3d 2c", [0]),
        ("As Ah Kd 9c 7s 4h 3c / Ad Ac Kh 9s 7h 3d 2c", [0, 1]),  # A sixth card never counts.
        ("Ks Kh Qs Qh Js Jh 2d / Kd Kc Qd Qc Ts 9h 3d", [0]),  # A third pair gives a kicker...
        ("Ks Kh Qs Qh 3s 3h 2d / Kd Kc Qd Qc 5s 4h 2c", [1]),  # ...and nothing more.
    ],
)
def test_the_right_hand_wins_in_awkward_showdowns(hands, winners):
    assert judge_hands(hands.split("/")).winners == winners


@pytest.mark.parametrize(
    ("hands", "why"),
    [
        ("8s 6h 4d 3c 2s / 8h 7d 4c 3s 2h", "8-6 low beats 8-7 low."),
        ("2s 2h / As Kh", "A pair of twos beats A-K high."),
        ("As Ks / Ah Kd", "Hands 1 and 2 tie with A-K high. Suits never break a tie."),
        (
            "As Ah Kd 9c 7s 3h 2d / Ad Ac Qd 9s 7h 3d 2c",
            "A pair of aces with a king kicker beats a pair of aces with a queen kicker.",
        ),
    ],
)
def test_the_reason_is_a_sentence(hands, why):
    assert judge_hands(hands.split("/")).why == why


@pytest.mark.parametrize(
    ("hands", "reason"),
    [
        ("As Xx / Kh Kd", "“Xx” is not a card"),
        ("As Kd / as Qd", "As is there more than once"),
        ("As Kd / 2h 3h 4h 5h 7d", "Hand 2 .* has 5 cards and hand 1 has 2"),
        ("As Kd Qd / 2h 3h 4h", "Hand 1 .* must have 2, 5 or 7"),
        ("As Kd", "two or more hands"),
    ],
)
def test_a_bad_hand_is_refused_with_the_reason(hands, reason):
    with pytest.raises(Refusal, match=reason):
        judge_hands(hands.split("/"))
