// @ts-check
// Builds the save for a press of the main button, Undo or Redo, with the position that it leads to.

/** @import { Action, ConfirmedNight, Entry, Position, Reversal, Save, Table } from "./types.js" */
/** @typedef {Omit<Save, "url" | "order">} NewSave */

import { applyEntry, gameUnderWay, playersInHand } from "./forecast.js";
import { describeEntry, narrateStep } from "./wording.js";

/** Make an idempotency key. Plain http has no crypto.randomUUID. */
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The confirmed position, plus the saves still held. @param {ConfirmedNight} night @param {Save[]} held */
export const currentPosition = (night, held) => held.at(-1)?.after ?? night.position;

/** @param {ConfirmedNight} night @param {Position} before @param {Entry} entry @returns {NewSave} */
export function saveForEntry(night, before, entry) {
  const key = newKey();
  const { table, step } = applyEntry(before.table, entry);
  const hand = playersInHand(before.table);
  return {
    body: { key, action: "record", era: night.era, entry, follows: before.follows, hand },
    words: stagePrefix(night, before.table) + describeEntry(night, entry),
    before,
    after: { table, step, follows: key, news: narrateStep(night, table, step) },
  };
}

/**
 * @param {ConfirmedNight} night @param {Position} before @param {Action} action @param {Reversal} reversal
 * @returns {NewSave}
 */
export function saveForReversal(night, before, action, { reverses, position, entry }) {
  const body = { key: newKey(), action, era: night.era, reverses, entry };
  return { body, words: position.news, before, after: position };
}

/**
 * What Undo and Redo would reverse. While saves are held, they reach no further back than those.
 * @param {ConfirmedNight} night @param {Save[]} held @returns {{undo: Reversal | null, redo: Reversal | null}}
 */
export function availableReversals(night, held) {
  if (held.length === 0) return { undo: night.undo, redo: night.redo };
  /** @type {Save[]} */
  const undoStack = [];
  /** @type {Save[]} */
  let redoStack = [];
  for (const save of held) {
    if (save.body.action === "undo") {
      undoStack.pop();
      redoStack.push(save);
    } else if (save.body.action === "redo") {
      redoStack.pop();
      undoStack.push(save);
    } else {
      redoStack = [];
      undoStack.push(save);
    }
  }
  return { undo: reversalOf(night, undoStack.at(-1), "undo"), redo: reversalOf(night, redoStack.at(-1), "redo") };
}

/**
 * The way back to the position before a held save.
 * @param {ConfirmedNight} night @param {Save | undefined} save @param {"undo" | "redo"} action
 * @returns {Reversal | null}
 */
function reversalOf(night, save, action) {
  if (!save?.before) return null;
  const { key, entry = null } = save.body;
  const label = action === "undo" ? "Undone" : "Redone";
  const news = entry ? `${label}: ${describeEntry(night, entry)}` : `${label}.`;
  const step = action === "redo" ? save.before.step : null;
  return { reverses: key, entry, position: { ...save.before, step, news } };
}

/**
 * Whether two tables have the same pot and stage, and the same nets and tokens for the earlier one's players.
 * @param {Table} earlier @param {Table} later
 */
export function haveSameFigures(earlier, later) {
  /** @param {Table} table */
  const figuresOf = (table) => {
    const game = gameUnderWay(table);
    const players = earlier.ring.map((id) => ({ net: table.nets[id], tokens: game?.tokens[id] ?? 0 }));
    return JSON.stringify({ pot: game?.pot, rounds: table.hand?.rounds, players });
  };
  return figuresOf(earlier) === figuresOf(later);
}

/** Such as "Hand 2, 5 cards low: ", or "" between hands. @param {ConfirmedNight} night @param {Table} table */
function stagePrefix({ stages }, { game, hand }) {
  return game && hand ? `Hand ${game.hands}, ${stages[hand.rounds].name}: ` : "";
}
