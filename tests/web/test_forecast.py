"""The table's forecast against the engine: every step of seeded games, under every house rule."""

import json
import shutil
import subprocess
from dataclasses import asdict
from random import Random

from napalm_ledger.books.journal.main_button import next_entry
from napalm_ledger.engine import codec, words
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import apply_entry, replay, table_after
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.rules import HouseRules
from napalm_ledger.web.presenters.table_data import table_and_step_json
from tests.support import ROOT, missing
from tests.support.drawn import accepted_entries, any_round
from tests.support.tables import EVERYONE

IDS = {name: str(number) for number, name in enumerate(reversed(EVERYONE), 1)}


def seeded_presses(seed):
    """Return the presses to send through the forecast, and the engine's result for each.

    They start from a night with comings and goings, and go on until two more pots are won.
    """
    choose = Random(seed).choice
    steps = replay(accepted_entries(choose, choose(range(4, 70))))
    start = table_and_step_json(steps, IDS)["table"]
    goal = len(table_after(steps).finished) + 2
    presses = []
    expected = []
    while len((table := table_after(steps)).finished) < goal:
        marked = any_round(choose, table) if table.hand else e.Round()
        presses.append(codec.encode_entry(marked, IDS.get))
        try:
            steps.append(apply_entry(table, next_entry(table, marked)))
        except Refusal as refusal:
            expected.append({"refusal": str(refusal)})
            break
        expected.append(
            table_and_step_json(steps, IDS) | {"news": words.narrate_step(steps[-1], "USD")}
        )
    names = {player_id: name for name, player_id in IDS.items()}
    sent = {"names": names, "table": start, "presses": presses, "usualRules": asdict(HouseRules())}
    return sent, expected


def test_the_forecast_agrees_with_the_engine_at_every_step():
    if not shutil.which("node"):
        missing("Node", "Install Node.js 18 or later.")
    sent, expected = zip(*map(seeded_presses, range(200)), strict=True)
    command = ["node", ROOT / "tests" / "js" / "forecast-games.js"]
    done = subprocess.run(command, input=json.dumps(sent).encode(), capture_output=True, check=True)
    forecasts = json.loads(done.stdout)
    for seed, expected_steps in enumerate(expected):
        for step, forecast in zip(expected_steps, forecasts[seed], strict=True):
            assert forecast == step, seed

    steps = [step for night in expected for step in night]
    won = [step["table"]["game"] for step in steps if step.get("step", {}).get("payout")]
    assert len(won) >= 300
    for rule in asdict(HouseRules()):
        assert len({game["rules"][rule] for game in won}) > 1, rule
    said = " ".join(step.get("news") or step["refusal"] for step in steps)
    for rare in ("to catch up", "No token for", "challenged", "No chips moved", "A game needs"):
        assert rare in said
