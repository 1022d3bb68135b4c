import json
from argparse import ArgumentParser
from typing import Any

from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine.judge import judge_hands


class Command(LedgerCommand):
    help = "Say which hand wins a showdown, and why."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "hands", nargs="+", metavar="HAND", help='2, 5 or 7 cards, such as "As Td"'
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *args: Any, hands: list[str], **options: Any) -> None:
        stage, names, winners, why = judge_hands(hands)
        if options["json"]:
            verdict = {"winners": winners, "stage": stage.number, "hands": names, "why": why}
            self.stdout.write(json.dumps(verdict))
            return
        self.stdout.write(f"Stage {stage.number}: {stage.name}")
        for at, (cards, name) in enumerate(zip(hands, names, strict=True)):
            mark = "" if at not in winners else " (wins)" if len(winners) == 1 else " (ties)"
            self.stdout.write(f"  Hand {at + 1}, {cards}: {name}{mark}")
        self.stdout.write(why)
