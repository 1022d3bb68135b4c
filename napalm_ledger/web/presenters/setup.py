"""What the page for a new night forecasts while its form is filled in."""

from typing import NamedTuple

from napalm_ledger.engine import money
from napalm_ledger.engine.play import stake_in_hand
from napalm_ledger.engine.rules import MOST_SEATS, RULE_NAMES

from ..forms.fields import known_spelling
from ..forms.setup import SetUpForm

HANDS_SHOWN = (1, 5, 10)


class Stake(NamedTuple):
    """What a losing yes costs in one hand."""

    hand: int
    chips: int
    price: str  # Blank when playing for fun.


def forecast_context(form: SetUpForm) -> dict[str, object]:
    """Work out what a losing yes will cost, and who is missing from a carried game."""
    form.is_valid()  # Whichever fields are valid so far are used.
    cleaned = form.cleaned_data
    seated = [known_spelling(name) for name in form["players"].value()[:MOST_SEATS]]
    carried = form.carried if cleaned.get("resume") else {}
    missing = [name for name in carried if name not in seated]
    if not all(rule in cleaned for rule in RULE_NAMES):
        return {"missing": missing}

    carried_antes = [part.antes for name, part in carried.items() if name in seated]
    player_count = max(len(seated), form.rules.fewest_to_start)
    chip_value = cleaned.get("chip_value")
    stakes = []
    for hand in HANDS_SHOWN:
        chips = stake_in_hand(form.rules, player_count, hand, carried_antes)
        price = money.format_money(chips * chip_value, cleaned["currency"]) if chip_value else ""
        stakes.append(Stake(hand, chips, price))
    return {"missing": missing, "players": player_count, "stakes": stakes}
