import json
from argparse import ArgumentParser

from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine.judge import Verdict, judge_hands


class Command(LedgerCommand):
    help = "Say which hand wins a showdown, and why."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "hands", nargs="+", metavar="HAND", help='2, 5 or 7 cards, such as "As Td"'
        )
        parser.add_argument("--json", action="store_true", help="print JSON")

    def handle(self, *, hands: list[str], **options: object) -> None:
        verdict = judge_hands(hands)
        if options["json"]:
            self.print_json(verdict)
        else:
            self.print_text(verdict, hands)

    def print_json(self, verdict: Verdict) -> None:
        data = {
            "winners": verdict.winners,
            "stage": verdict.stage.number,
            "hands": verdict.names,
            "why": verdict.why,
        }
        self.stdout.write(json.dumps(data))

    def print_text(self, verdict: Verdict, hands: list[str]) -> None:
        self.stdout.write(f"Stage {verdict.stage.number}: {verdict.stage.name}")
        winner_mark = " (wins)" if len(verdict.winners) == 1 else " (ties)"
        for index, cards in enumerate(hands):
            mark = winner_mark if index in verdict.winners else ""
            self.stdout.write(f"  Hand {index + 1}, {cards}: {verdict.names[index]}{mark}")
        self.stdout.write(verdict.why)
