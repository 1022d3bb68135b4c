// Plays what tests/web/test_forecast.py sends through the forecast, and prints every step.

import { readFileSync } from "node:fs";
import { applyEntry, nextEntry, whyBlocked } from "../../static/js/table/forecast.js";
import { narrateStep } from "../../static/js/table/wording.js";

const results = JSON.parse(readFileSync(0, "utf8")).map(({ names, table, presses, usualRules }) =>
  presses.map((marked) => {
    if (whyBlocked(table)) return { refusal: whyBlocked(table) };
    const played = applyEntry(table, nextEntry(table, marked, usualRules));
    table = played.table;
    return { ...played, news: narrateStep({ names }, table, played.step) };
  }),
);
console.log(JSON.stringify(results));
