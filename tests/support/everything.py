"""A small ledger that uses every feature."""

from datetime import date

from napalm_ledger.books.actions import nights, payments, players, seasons, stars
from napalm_ledger.books.journal.stars import hands_by_deal_line
from napalm_ledger.books.models import Payment, Player, Season
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.rules import HouseRules

from .books import (
    change,
    combine,
    edit_details,
    ending_at,
    pay,
    play,
    player,
    redo,
    reloaded,
    square_up,
    start,
    undo,
)
from .tables import CLOSE, DEAL, NOBODY, SPOILED, seated, yes

AWKWARD_NAMES = ['Lee, "Jr"', "=1+1", "<b>Al</b>", "Jörg"]
AWKWARD_TITLE = "Jörg's 🔥"


def fill():
    """Gives the closed night that holds every kind of play, and the open one."""
    wrong = yes("Ana Ben Cy", won="Ana")
    messy = start(
        *seated(tokens_to_win=2, cap=9, catch_up=True, last_yes_token=False),
        *(e.BuyIn("Ana", 40, paid_to="Ben"), e.BuyIn("Cy", 10, seller="Ana")),
        *(DEAL, wrong, yes("Di", challenged="Ben", won="Ben"), yes("Ana")),
        *(e.Join("Ed", after="Ana"), e.Move("Di", "Ben"), e.ChangeRules({"ante": 2, "cap": None})),
        *(e.Deal("Cy"), NOBODY, SPOILED, e.Transfer("Ben", "Ed", 3, "a side bet"), e.Leave("Cy")),
        title="The messy one",
        note="Two lines,\nas notes may be.",
        time_zone="America/Los_Angeles",
        chip_value=25,
    )
    square_up(messy, "Cy", "Ana", 100)
    play(messy, e.ChangeRules({"last_yes_token": True}), DEAL, yes("Ben"))
    undo(messy)
    redo(messy)
    undo(messy)
    play(messy, yes("Ana"), e.StartGame("Ben", HouseRules(short_handed=True)), DEAL, yes("Ed"))
    play(messy, e.EndGame(e.PotFate.CARRY))
    play(messy, e.SharedCost("Ed", 1000, ("Ana", "Ben", "Ed"), "Pizza"), CLOSE)
    edit_details(messy, round_to=5)
    stars.set_star(messy, min(hands_by_deal_line(reloaded(messy))), True, "The <b>first</b> hand")
    seasons.save_season(
        Season(name="Spring <b>league</b>", first=date(2026, 3, 1), last=date(2026, 5, 31))
    )
    fox = player("Ben")
    fox.emoji = "🦊"
    players.save_player(fox)
    change(messy, wrong, yes("Ana Ben Cy", won="Ana Ben"))
    pay("Ben", 50)
    pay("Ben", 25)
    payments.take_back_payment(Payment.objects.last().uuid)

    ending_at({"Ana": -4, "Ben": 4}, day="2026-03-13")
    combine()
    pay("Ben", 10, "forgiven")
    odd = dict(zip(AWKWARD_NAMES, [3, -1, -1, -1], strict=True))
    ending_at(odd, day="2026-03-20", currency="JPY", title=AWKWARD_TITLE)
    ending_at({"Ana": 7, "Di": -7}, day="2026-03-21", chip_value=0)
    nights.delete_night(ending_at({"Ana": 1, "Ben": -1}, day="2026-03-22"))
    start(e.Results({"Ana": 450, "Ben": -450}), CLOSE, day="2025-12-31", chip_value=0)
    _distracted_night()
    resumed = e.StartGame("Ana", carried={"Ed": e.Carried(1, 1), "Ana": e.Carried(1, 0)})
    tonight = start(*seated("Ana Ben Di Ed")[:-1], resumed, DEAL, yes("Ed"), day="2026-03-27")

    Player.objects.filter(name="Ana").update(pay_by="venmo", handle="ana-example")
    Player.objects.filter(name="Ben").update(pay_by="paypal", handle="benexample")
    Player.objects.filter(name="Ed").update(pay_by="other", handle="cash, please")
    players.set_archived(player("Cy"), True)
    players.get_or_add_player("Never played")
    return messy, tonight


def _distracted_night():
    """Skipped play, a count that is a chip short, and a pot that the table played for."""
    start(
        *seated(tokens_to_win=2),
        *(e.BuyIn(name, 20) for name in ("Ana", "Ben", "Cy", "Di")),
        *(DEAL, e.SkipAhead(2, 2, {"Ben": 1}), yes("Ana Di", won="Di")),
        *(e.SkipAhead(1, None, {"Cy": 2}), e.StartGame("Ana"), DEAL),
        e.EndGame(e.PotFate.WINNERS, ("Ben",)),
        *(e.Count({"Ana": 5, "Ben": 19, "Cy": 28, "Di": 27}, ("Ana",)), CLOSE),
        day="2026-03-24",
        chip_value=0,
    )
