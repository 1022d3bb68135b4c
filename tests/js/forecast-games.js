// Plays what tests/web/test_forecast.py sends through the forecast, and prints every step.

import { readFileSync } from "node:fs";
import { applyEntry, applyMatchEntry, nextEntry, whyBlocked } from "../../static/js/table/forecast.js";
import { narrateMatchEntry, narrateStep } from "../../static/js/table/wording.js";

const results = JSON.parse(readFileSync(0, "utf8")).map(({ wording, table, presses, usualRules }) =>
  presses.map((press) => {
    if (press.type !== "round") {
      table = applyMatchEntry(table, press);
      return { table, step: null, news: narrateMatchEntry(wording, table, press) };
    }
    if (whyBlocked(table)) return { refusal: whyBlocked(table) };
    const played = applyEntry(table, nextEntry(table, press, usualRules));
    table = played.table;
    return { ...played, news: narrateStep(wording, table, played.step) };
  }),
);
console.log(JSON.stringify(results));
