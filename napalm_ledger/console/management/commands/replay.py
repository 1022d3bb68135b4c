import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from napalm_ledger.books.portable_ledger import PortableNight
from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine import money
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.settle import can_find_fewest, fewest_payments
from napalm_ledger.engine.words import pluralize
from napalm_ledger.exchange import size_limits
from napalm_ledger.exchange.import_file import read_within_limit
from napalm_ledger.exchange.ledger_file import reader


class Command(LedgerCommand):
    help = "Check a ledger file and print each night's standing. Needs no database."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.add_argument("--no-limits", action="store_true", help="read a file of any size")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with size_limits.limits_lifted(options["no_limits"]), file.open("rb") as opened:
            ledger = reader.read_ledger_file(read_within_limit(opened))
        nights = [_standing(record) for record in ledger.nights]
        if options["json"]:
            self.stdout.write(json.dumps({"nights": nights}, indent=1, ensure_ascii=False))
        else:
            self.stdout.write("\n\n".join(map(_in_words, nights)) or "The file has no nights.")


def _standing(record: PortableNight) -> Json:
    night, table = record.night, table_after(replay(record.entries))
    owed = table.owed(night.chip_value, night.round_to)
    plan = [
        {"from": payer, "to": payee, "amount": money.format_plain(amount, night.currency)}
        for payer, payee, amount in ([] if table.game else fewest_payments(owed))
    ]
    return {
        "id": str(night.uuid),
        "date": night.date.isoformat(),
        "currency": night.currency,
        "closed": table.closed,
        "pot": table.pot,
        "players": {n: {"net": net, "tokens": table.tokens(n)} for n, net in table.nets.items()},
        "games": [
            {"winner": winner, "pot": game.pot, "hands": game.hands}
            for game, winner, _ in table.finished
        ],
        "results": {
            n: money.format_plain(won, night.currency) for n, won in (table.results or {}).items()
        },
        "settle": None if table.game else plan,
        "fewest": can_find_fewest(owed),
    }


def _in_words(night: Json) -> str:
    state = "closed" if night["closed"] else f"open, with a pot of {night['pot']}"
    lines = [f"{night['date']} ({state})"]
    for name, player in night["players"].items():
        tokens = f", {pluralize(player['tokens'], 'token')}" if player["tokens"] else ""
        lines.append(f"{name}: {money.format_chips(player['net'], signed=True)}{tokens}")
    lines += [f"{name}: {won} {night['currency']}" for name, won in night["results"].items()]
    for number, game in enumerate(night["games"], 1):
        end = f"{game['winner']} won" if game["winner"] else "ended early, with"
        lines.append(f"Game {number}: {end} {game['pot']} after {pluralize(game['hands'], 'hand')}")
    for line in night["settle"] or []:
        lines.append(f"{line['from']} pays {line['to']} {line['amount']} {night['currency']}")
    if night["settle"] and not night["fewest"]:
        lines.append("With so many players, these may not be the fewest payments.")
    return "\n  ".join(lines)
