"""Entries as JSON objects, in the shape that the database and the ledger file share.

Each direction takes a function that translates players, since the database refers to them by
attendance and the file by name. Decoding trusts the shape: outside input is checked first.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from typing import Any, assert_never

from . import entries as e
from .rules import HouseRules

Json = dict[str, Any]
Translate = Callable[[str], str]


def encode_entry(entry: e.Entry, who: Translate = str) -> Json:
    def maybe(name: str | None) -> str | None:
        return None if name is None else who(name)

    def each(names: Iterable[str]) -> list[str]:
        return [who(name) for name in names]

    data: Json
    match entry:
        case e.Round(yes, challengers, winners):
            data = {"type": "round", "yes": each(yes)}
            data |= {"challengers": each(challengers) or None, "winners": each(winners) or None}
        case e.Deal(dealer):
            data = {"type": "deal", "dealer": maybe(dealer)}
        case e.Join(player, after):
            data = {"type": "join", "player": who(player), "after": maybe(after)}
        case e.Leave(player):
            data = {"type": "leave", "player": who(player)}
        case e.Move(player, after):
            data = {"type": "move", "player": who(player), "after": who(after)}
        case e.BuyIn(player, chips, paid_to, seller):
            data = {"type": "buy_in", "player": who(player), "chips": chips}
            data |= {"paid_to": maybe(paid_to), "from": maybe(seller)}
        case e.Transfer(payer, payee, chips, note):
            data = {"type": "transfer", "from": who(payer), "to": who(payee), "chips": chips}
            data["note"] = note or None
        case e.SharedCost(paid_by, amount, among, what):
            data = {"type": "shared_cost", "paid_by": who(paid_by), "amount": amount}
            data |= {"among": each(among), "what": what or None}
        case e.StartGame(dealer, rules, carried):
            # Every rule is written out, so that a later default cannot reprice this game.
            data = {"type": "start_game", "dealer": who(dealer), "rules": asdict(rules)}
            data["carried"] = {who(name): part._asdict() for name, part in carried.items()} or None
        case e.ChangeRules(changes):
            data = {"type": "change_rules", "rules": dict(changes)}
        case e.EndHand():
            data = {"type": "end_hand"}
        case e.EndGame(pot):
            data = {"type": "end_game", "pot": pot.value}
        case e.Results(amounts, unaccounted):
            data = {"type": "results", "amounts": {who(n): money for n, money in amounts.items()}}
            data |= {"unaccounted": unaccounted} if unaccounted else {}
        case e.Close():
            data = {"type": "close"}
        case _:
            assert_never(entry)
    return {key: value for key, value in data.items() if value is not None}


def decode_entry(data: Mapping[str, Any], who: Translate = str) -> e.Entry:
    def maybe(key: str) -> str | None:
        return who(data[key]) if key in data else None

    match data["type"]:
        case "round":
            return e.Round(
                tuple(map(who, data["yes"])),
                tuple(map(who, data.get("challengers", ()))),
                tuple(map(who, data.get("winners", ()))),
            )
        case "deal":
            return e.Deal(maybe("dealer"))
        case "join":
            return e.Join(who(data["player"]), maybe("after"))
        case "leave":
            return e.Leave(who(data["player"]))
        case "move":
            return e.Move(who(data["player"]), who(data["after"]))
        case "buy_in":
            return e.BuyIn(who(data["player"]), data["chips"], maybe("paid_to"), maybe("from"))
        case "transfer":
            note = data.get("note", "")
            return e.Transfer(who(data["from"]), who(data["to"]), data["chips"], note)
        case "shared_cost":
            among = tuple(map(who, data["among"]))
            return e.SharedCost(who(data["paid_by"]), data["amount"], among, data.get("what", ""))
        case "start_game":
            carried = {who(n): e.Carried(**part) for n, part in data.get("carried", {}).items()}
            return e.StartGame(who(data["dealer"]), HouseRules(**data.get("rules", {})), carried)
        case "change_rules":
            return e.ChangeRules(data["rules"])
        case "end_hand":
            return e.EndHand()
        case "end_game":
            return e.EndGame(e.PotFate(data["pot"]))
        case "results":
            amounts = {who(name): money for name, money in data["amounts"].items()}
            return e.Results(amounts, data.get("unaccounted", 0))
        case "close":
            return e.Close()
    raise ValueError(f"Unknown type of entry: {data['type']!r}")


def rename_players(entry: e.Entry, who: Translate) -> e.Entry:
    return decode_entry(encode_entry(entry, who))


def players_in(entries: Iterable[e.Entry]) -> list[str]:
    """Everyone the entries name, in order of first mention."""
    names: dict[str, str] = {}
    for entry in entries:
        encode_entry(entry, lambda name: names.setdefault(name, name))
    return list(names)
