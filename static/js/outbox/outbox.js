// @ts-check
// Holds this device's saves, and sends them in order. None is deleted until the ledger has
// confirmed it, or the host has read that it was refused.

/** @import { Confirmation, Save, SaveResult } from "../table/types.js" */

import { notifyUpdate, outboxEvents, request, setOnline } from "./connection.js";
import { CONFIRMATION_ITEM, deleteSave, loadSaves, put, read, SAVE_ITEM_PREFIX, storeSave } from "./store.js";

const BATCH_SIZE = 50;

let saves = loadSaves();
/** @type {Promise<void> | null} */
let sending = null;

/** The saves still to be sent, for one table or for all. @param {string} [tableUrl] */
export function heldSaves(tableUrl) {
  const held = saves.filter((save) => !save.refusal);
  return tableUrl ? held.filter((save) => save.url === tableUrl) : held;
}

/** @param {string} [tableUrl] */
export const hasHeldSaves = (tableUrl) => heldSaves(tableUrl).length > 0;

export const refusedSaves = () => saves.filter((save) => save.refusal);

/** Add a save to the end of the outbox. @param {Omit<Save, "order">} newSave */
export function holdSave(newSave) {
  // Later than every other save, even if the clock has been put back.
  const order = Math.max(Date.now(), ...saves.map((save) => save.order + 1));
  const save = { ...newSave, order };
  storeSave(save);
  saves = [...saves, save];
}

export function dismissRefusedSaves() {
  refusedSaves().forEach(deleteSave);
  reloadAndNotify();
}

/** Send every held save. It resolves when none is left, or when the ledger does not answer. */
export function sendHeldSaves() {
  sending ??= sendAllBatches().finally(() => {
    sending = null;
  });
  return sending;
}

async function sendAllBatches() {
  /** A night that fails does not hold up another's saves. @type {Set<string>} */
  const failedUrls = new Set();
  while (true) {
    const next = heldSaves().find((save) => !failedUrls.has(save.url));
    if (!next) return;
    const wasAnswered = await sendBatch(next.url);
    if (!wasAnswered) failedUrls.add(next.url);
    else if (!hasHeldSaves()) setOnline();
  }
}

/**
 * Send a table's oldest saves, and delete those that the ledger applied.
 * @param {string} url @returns {Promise<boolean>} Whether the ledger answered.
 */
async function sendBatch(url) {
  const batch = heldSaves(url).slice(0, BATCH_SIZE);
  const reply = await request(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf ?? "" },
    body: JSON.stringify(batch.map((save) => save.body)),
  });
  if (!reply) return false;

  const { landed: appliedCount, refusal, ledger } = /** @type {SaveResult} */ (reply.data);
  // The table first, so that no tab is ever without both a save and the table that has it.
  if (ledger) {
    put(CONFIRMATION_ITEM, { url, ledger });
    notifyConfirmed({ url, ledger });
  }
  batch.slice(0, appliedCount).forEach(deleteSave);
  saves = loadSaves();
  if (refusal) markRefused(batch[appliedCount], refusal);
  reloadAndNotify();
  return true;
}

/**
 * Mark a save as refused, with all the later ones for its table.
 * @param {Save} refused @param {string} refusal
 */
function markRefused(refused, refusal) {
  const held = heldSaves(refused.url);
  // Another tab may have had the same refusal, and played on from the ledger's table since.
  const isStillHeld = held.some((save) => save.body.key === refused.body.key);
  if (!isStillHeld) return;
  for (const { url, order, body, words } of held) storeSave({ url, order, body, words, refusal });
}

function reloadAndNotify() {
  saves = loadSaves();
  notifyUpdate();
}

/** @param {Confirmation} confirmation */
function notifyConfirmed(confirmation) {
  outboxEvents.dispatchEvent(new CustomEvent("confirmed", { detail: confirmation }));
}

// Follow what other tabs do. No item is named when the whole storage is cleared.
addEventListener("storage", ({ key: item }) => {
  const affectsOutbox = !item || item === CONFIRMATION_ITEM || item.startsWith(SAVE_ITEM_PREFIX);
  if (!affectsOutbox) return;
  const confirmation = /** @type {Confirmation | null} */ (read(CONFIRMATION_ITEM));
  if (confirmation) notifyConfirmed(confirmation);
  reloadAndNotify();
});
