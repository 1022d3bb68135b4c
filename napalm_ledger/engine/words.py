"""The night in plain sentences."""

from collections.abc import Mapping
from typing import Any, assert_never

from . import entries as e
from .money import format_chips, format_money
from .names import join_with_and
from .table import Step

_FATES = {
    e.PotFate.BY_TOKENS: "shared by tokens",
    e.PotFate.LEADER: "given to whoever had most tokens",
    e.PotFate.REFUND: "refunded",
    e.PotFate.CARRY: "refunded, to be carried to a later game",
}


def narrate_step(step: Step, currency: str) -> str:
    """What happened, and what came of it."""
    game = step.after.latest_game
    if game and isinstance(step.entry, e.Deal):
        pot = format_chips(game.pot)
        return f"{game.dealer} dealt hand {game.hands}. {_antes(step)} The pot is {pot}."
    return f"{describe_entry(step.entry, currency)} {describe_effects(step)}".strip()


def describe_entry(entry: e.Entry, currency: str) -> str:
    """What an entry says by itself. An entry that was taken back has no more to say."""
    match entry:
        case e.Round():
            return _round(entry)
        case e.Deal(dealer):
            return f"{dealer} dealt a hand." if dealer else "A hand was dealt."
        case e.Join(player, after):
            return f"{player} sat down{f' on the left of {after}' if after else ''}."
        case e.Leave(player):
            return f"{player} left the table."
        case e.Move(player, after):
            return f"{player} moved to the left of {after}."
        case e.BuyIn(player, count, paid_to, seller):
            source = f" from {seller}'s stack" if seller else ""
            bank = "their own bank" if paid_to == player else paid_to
            terms = f"paying cash to {bank}" if paid_to else "on the tab"
            return f"{player} bought {pluralize(count, 'chip')}{source}, {terms}."
        case e.Transfer(payer, payee, count, note):
            return f"{payer} gave {payee} {pluralize(count, 'chip')}{f' ({note})' if note else ''}."
        case e.SharedCost(paid_by, amount, among, what):
            bought = f"{format_money(amount, currency)}{f' for {what}' if what else ''}"
            return f"{paid_by} paid {bought}, shared by {join_with_and(among)}."
        case e.StartGame(dealer, rules, carried):
            shown = {"tokens_to_win": rules.tokens_to_win, "ante": rules.ante}
            shown |= {"cap": rules.cap} if rules.cap else {}
            began = "A carried game resumed" if carried else "A game began"
            return f"{began}, with {dealer} to deal: {_rules(shown)}."
        case e.ChangeRules(changes):
            return f"The rules changed: {_rules(changes) or 'all as before'}."
        case e.EndHand():
            return "The hand was ended early."
        case e.EndGame(fate):
            return f"The game was ended early, and the pot {_FATES[fate]}."
        case e.Results(amounts):
            return f"Results were entered for {join_with_and(amounts)}."
        case e.Close():
            return "The night was closed."
        case _:
            assert_never(entry)


def describe_effects(step: Step) -> str:
    """The chips and tokens that a step moved, if any."""
    game = step.after.latest_game
    if game and step.token:
        if step.payouts:
            return f"{step.token} took the last token and the pot of {format_chips(game.pot)}."
        held = game.tokens[step.token]
        return f"{step.token} took a token ({held} of {game.rules.tokens_to_win})."
    if step.side_payments:
        paid = (f"{payer} paid {payee} {format_chips(n)}" for payer, payee, n in step.side_payments)
        return f"{', '.join(paid)}."
    if any(step.payouts.values()):
        shares = [f"{name} got {format_chips(n)}" for name, n in step.payouts.items() if n]
        return f"{join_with_and(shares)}."
    if step.antes:
        return f"The pot starts at {format_chips(step.after.pot)}."
    if isinstance(step.entry, e.Round) and step.entry.yes:
        return "No chips moved." if step.entry.winners else "No token for the last to declare."
    return ""


def pluralize(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def ordinal(place: int) -> str:
    """A rank, as it is said.

    >>> [ordinal(place) for place in (1, 2, 11, 23)]
    ['1st', '2nd', '11th', '23rd']
    """
    endings = {} if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def _round(entry: e.Round) -> str:
    if not entry.yes:
        return "Nobody said yes."
    if not entry.winners:
        return f"{entry.yes[0]} said yes alone."
    challenged = f"; {join_with_and(entry.challengers)} challenged" if entry.challengers else ""
    won = "tied" if len(entry.winners) > 1 else "won"
    return f"{join_with_and(entry.yes)} said yes{challenged}. {join_with_and(entry.winners)} {won}."


def _antes(step: Step) -> str:
    least = min(step.antes.values())
    more = [f"{name} {format_chips(paid)}" for name, paid in step.antes.items() if paid > least]
    catching_up = f", and to catch up {join_with_and(more)}" if more else ""
    return f"Antes of {format_chips(least)}{catching_up}."


def _rules(rules: Mapping[str, Any]) -> str:
    return ", ".join(_rule(name, value) for name, value in rules.items())


def _rule(name: str, value: Any) -> str:
    match name:
        case "ante":
            return f"ante {format_chips(value)}"
        case "tokens_to_win":
            return f"{pluralize(value, 'token')} to win"
        case "cap":
            return f"cap {format_chips(value)}" if value else "no cap"
        case "last_yes_token":
            return f"{'a' if value else 'no'} token for an unchallenged last yes"
        case "catch_up":
            return "antes catch up" if value else "no catching up on antes"
    return "short-handed allowed" if value else "not short-handed"
