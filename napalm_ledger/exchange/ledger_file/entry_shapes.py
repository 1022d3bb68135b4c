"""The shape of each type of entry in a file."""

from typing import Any

from napalm_ledger.engine import codec, limits
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.entries import Carried, Entry, PotFate
from napalm_ledger.engine.rules import RULE_NAMES, HouseRules

from . import shapes
from .shapes import Names, Shape, a_count, a_flag, a_list, an_object, optional, required

Fields = dict[str, Shape[Any]]


def entry_shape(name: Names, currency: str) -> Shape[Entry]:
    names = a_list(name)
    # For each type: the fields that it must have, and those that it may.
    fields: dict[str, tuple[Fields, Fields]] = {
        "join": ({"player": name}, {"after": name}),
        "leave": ({"player": name}, {}),
        "move": ({"player": name, "after": name}, {}),
        "buy_in": ({"player": name, "chips": a_count}, {"paid_to": name, "from": name}),
        "transfer": ({"from": name, "to": name, "chips": a_count}, {}),
        "shared_cost": (
            {"paid_by": name, "amount": shapes.an_amount(currency), "among": names},
            {"what": shapes.text(limits.TITLE_LENGTH)},
        ),
        "start_game": ({"dealer": name}, {"rules": _rules, "carried": name.each_with(_carried)}),
        "change_rules": ({"rules": _rules}, {}),
        "deal": ({}, {"dealer": name}),
        "round": ({"yes": names}, {"challengers": names, "winners": names}),
        "end_hand": ({}, {}),
        "end_game": ({"pot": shapes.one_of(list(PotFate))}, {}),
        "results": (
            {"amounts": name.each_with(shapes.an_amount(currency))},
            {"unaccounted": shapes.an_amount(currency)},
        ),
        "close": ({}, {}),
    }
    a_type = shapes.one_of(fields)

    def check(value: Any) -> Entry:
        data = an_object(value)
        kind = required(data, "type", a_type)
        must, may = fields[kind]
        shapes.only_keys(data, {"type", *must, *may}, f"field of {kind}")
        given = {key: required(data, key, shape) for key, shape in must.items()}
        given |= {key: optional(data, key, shape) for key, shape in may.items()}
        return codec.decode_entry(
            {"type": kind} | {k: v for k, v in given.items() if v is not None}
        )

    return check


def _rules(value: Any) -> Json:
    """A null rule is absent, but for the cap, where null means that there is none."""
    data = an_object(value)
    shapes.only_keys(data, RULE_NAMES, "rule")
    defaults = HouseRules()
    return {
        rule: optional(data, rule, a_flag if isinstance(getattr(defaults, rule), bool) else a_count)
        for rule in data
        if data[rule] is not None or rule == "cap"
    }


def _carried(value: Any) -> Json:
    data = an_object(value)
    shapes.only_keys(data, Carried._fields, "field of carried")
    return {key: optional(data, key, a_count) or 0 for key in Carried._fields}
