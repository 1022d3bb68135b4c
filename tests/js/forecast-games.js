// Plays what tests/web/test_forecast.py sends through the forecast, and prints every step.

import { readFileSync } from "node:fs";
import { nextEntry, obstacleAt, play } from "../../static/js/table/forecast.js";
import { narrate } from "../../static/js/table/wording.js";

const results = JSON.parse(readFileSync(0, "utf8")).map(({ names, table, presses, usualRules }) =>
  presses.map((marked) => {
    if (obstacleAt(table)) return { refusal: obstacleAt(table) };
    const played = play(table, nextEntry(table, marked, usualRules));
    table = played.table;
    return { ...played, news: narrate({ names }, table, played.step) };
  }),
);
console.log(JSON.stringify(results));
