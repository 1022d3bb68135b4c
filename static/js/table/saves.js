// @ts-check
// From a press to the save that it holds, with the screen that it leads to.

/** @import { Action, Entry, Ledger, Position, Reversal, Save, Table } from "./types.js" */
/** @typedef {Omit<Save, "url" | "order">} Unsent */

import { gameUnderWay, handOf, play } from "./forecast.js";
import { describe, narrate } from "./wording.js";

/** Plain http has no crypto.randomUUID. */
function newKey() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The confirmed table, plus the saves still held. @param {Ledger} ledger @param {Save[]} held */
export const positionOf = (ledger, held) => held.at(-1)?.after ?? ledger.position;

/** @param {Ledger} ledger @param {Position} before @param {Entry} entry @returns {Unsent} */
export function recording(ledger, before, entry) {
  const key = newKey();
  const { table, step } = play(before.table, entry);
  const news = narrate(ledger, table, step);
  return {
    body: { key, action: "record", era: ledger.era, entry, follows: before.follows, hand: handOf(before.table) },
    words: placeOf(ledger, before.table) + describe(ledger, entry),
    before,
    after: { table, step, follows: key, news },
  };
}

/** @param {Ledger} ledger @param {Position} before @param {Action} action @param {Reversal} reversal @returns {Unsent} */
export function reversing(ledger, before, action, { reverses, position, entry }) {
  const body = { key: newKey(), action, era: ledger.era, reverses, entry };
  return { body, words: position.news, before, after: position };
}

/**
 * What Undo and Redo would reverse. While saves are held, they reach no further back than those.
 * @param {Ledger} ledger @param {Save[]} held @returns {{undo: Reversal | null, redo: Reversal | null}}
 */
export function reversals(ledger, held) {
  if (!held.length) return ledger;
  /** @type {Save[]} */
  const done = [];
  /** @type {Save[]} */
  let undone = [];
  for (const save of held) {
    const { action } = save.body;
    if (action === "record") undone = [];
    else (action === "undo" ? done : undone).pop();
    (action === "undo" ? undone : done).push(save);
  }
  return { undo: reversalOf(ledger, done.at(-1), "Undone"), redo: reversalOf(ledger, undone.at(-1), "Redone") };
}

/** @param {Ledger} ledger @param {Save | undefined} save @param {string} lead @returns {Reversal | null} */
function reversalOf(ledger, save, lead) {
  if (!save?.before) return null;
  const { key, entry = null } = save.body;
  const news = entry ? `${lead}: ${describe(ledger, entry)}` : `${lead}.`;
  const step = lead === "Redone" ? save.before.step : null;
  return { reverses: key, entry, position: { ...save.before, step, news } };
}

/** Whether two tables show the same figures. @param {Table} one @param {Table} other */
export function agree(one, other) {
  const figures = (/** @type {Table} */ table) => {
    const game = gameUnderWay(table);
    const seats = one.ring.map((id) => [table.nets[id], game?.tokens[id] ?? 0]);
    return JSON.stringify([game?.pot, table.hand?.rounds, seats]);
  };
  return figures(one) === figures(other);
}

/** @param {Ledger} ledger @param {Table} table */
function placeOf({ stages }, { game, hand }) {
  return game && hand ? `Hand ${game.hands}, ${stages[hand.rounds].name}: ` : "";
}
