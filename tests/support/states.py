"""A night in each state that a host can find one in. Each function stores one, and returns it."""

from datetime import date

from napalm_ledger.books.actions import nights, past_nights
from napalm_ledger.books.models import Import, Night, Player
from napalm_ledger.engine import entries as e

from .books import combine, ending_at, pay, play, reloaded, start, submission
from .tables import CLOSE, DEAL, NOBODY, REFUND, SPOILED, seated, yes

BUY_INS = [e.BuyIn(name, 40, paid_to="Ana") for name in ("Ana", "Ben", "Cy", "Di")]
A_HAND = [DEAL, yes("Ana Ben Cy", won="Ana"), yes("Ana"), NOBODY]


def empty():
    return start(*seated())


def mid_hand():
    return start(*seated(), *BUY_INS, *A_HAND, DEAL, yes("Ben"))


def between_hands():
    return start(*seated(), *A_HAND, e.Join("Ed"), e.Transfer("Ed", "Cy", 3), e.Leave("Ed"))


def between_games():
    return start(*seated(), *BUY_INS, *A_HAND, e.EndGame(e.PotFate.CARRY), e.Join("Ed"))


def closed():
    """It has every kind of entry, so that the log offers every kind of correction."""
    return start(
        *seated(),
        *BUY_INS,
        *A_HAND,
        *(e.Join("Ed"), e.Leave("Ed"), e.Move("Ana", "Cy"), e.ChangeRules({"ante": 2})),
        *(DEAL, SPOILED, e.SkipAhead(deals=1), e.Transfer("Ben", "Cy", 2), REFUND),
        e.SharedCost("Ben", 800, ("Ana", "Ben"), "Pizza"),
        e.Count({"Ana": 48}, ("Ana",)),
        CLOSE,
        chip_value=25,
    )


def partly_paid():
    """An earlier night's debts run the other way, so that they can be combined."""
    night = ending_at({"Ana": 9, "Ben": -4, "Cy": -3, "Di": -2})
    pay("Ben")
    pay("Cy", 100)
    pay("Di", 50, "forgiven")
    ending_at({"Cy": 3, "Ana": -3}, day="2026-02-27")
    Player.objects.filter(name="Ana").update(pay_by="paypal", handle="anaexample")
    return night


def combined():
    night = partly_paid()
    combine()
    return night


def reopened():
    night = partly_paid()
    nights.reopen_night(night, submission(reloaded(night)))
    return play(night)


def deleted():
    night = partly_paid()
    nights.delete_night(night)
    return play(night)


def results_only(*, unpaid=False):
    night = Night(date=date(2026, 3, 6), currency="USD", chip_value=0)
    results = e.Results({"Ana": 700, "Ben": -450, "Cy": -250, "Di": 0}, unpaid=unpaid)
    night = past_nights.add_past_night(night, results)
    Import.objects.update(name="results.csv")  # As if it had come from a sheet.
    return night


def results_to_be_paid():
    night = results_only(unpaid=True)
    pay("Cy")
    return night


def for_fun():
    return start(*seated(), *A_HAND, REFUND, CLOSE, chip_value=0)


STATES = [
    empty,
    mid_hand,
    between_hands,
    between_games,
    closed,
    partly_paid,
    combined,
    reopened,
    deleted,
    results_only,
    results_to_be_paid,
    for_fun,
]
