// @ts-check
// What the table of version 1.0.0 may have left in this browser.

/** @import { Marks } from "../table/types.js" */

import { hold } from "./outbox.js";
import { isFragile, itemsLike, put, read } from "./store.js";

/** Move its saves into the outbox. They name players and a version, which the ledger still takes. */
export function adoptSaves() {
  for (const [item, saves] of itemsLike("/nights/", "/table/saves")) {
    for (const body of saves) {
      const { action, yes = [], challengers = [], winners = [] } = body;
      const marks = Object.entries({ "Said yes": yes, Challenged: challengers, Won: winners })
        .filter(([, names]) => names.length)
        .map(([mark, names]) => `${mark}: ${names.join(", ")}.`);
      const pressed = `${action === "record" ? "The main button" : action} was pressed, with no seat marked.`;
      hold({ url: item.replace(/saves$/, ""), body, words: marks.join(" ") || pressed });
    }
    if (!isFragile()) put(item, null);
  }
}

/**
 * Its marks for a round, which went by name.
 * @param {string} url @param {string} round @param {Record<string, string>} names @returns {Marks | null}
 */
export function adoptMarks(url, round, names) {
  const marks = read(`${url}marks`)?.[round];
  put(`${url}marks`, null);
  const ids = (/** @type {string[]} */ wanted) => Object.keys(names).filter((id) => wanted.includes(names[id]));
  return marks ? { picked: ids(marks.picked), winners: ids(marks.winners), isChallenge: marks.challenging } : null;
}
