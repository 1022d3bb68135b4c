// @ts-check
// Holds this device's saves, and sends them in order. None is deleted until the ledger has
// confirmed it, or the host has read that it was refused.

/** @import { ConfirmedNight } from "../table/types.js" */
/** @import { RunReply, Save } from "./types.js" */

import { followNight } from "../away/kept-nights.js";
import { onStoredElsewhere, put } from "../storage.js";
import { ledgerId, notifyUpdate, outboxEvents, post, SAVE_TIMEOUT_MS, setOnline } from "./connection.js";
import { migrateStoredSaves } from "./migrations.js";
import { deleteSave, loadSaves, SAVE_ITEM_PREFIX, storeSave } from "./store.js";

export const NOTE_ITEM_PREFIX = "note:";
const PATIENCE_PER_SAVE_MS = 100;
const FOR_ANOTHER_LEDGER = { reason: "They were recorded for another ledger. Try again adds them to this one." };
const MONEY_ENTRIES = ["buy_in", "transfer", "shared_cost"];

migrateStoredSaves();
let saves = loadSaves();
/** @type {Promise<void> | null} */
let sending = null;

/** @param {Save} save @returns {Save["stuck"]} */
function whyStuck({ stuck, seen, retry }) {
  const isForAnotherLedger = seen && seen.ledger !== ledgerId && !retry;
  return isForAnotherLedger ? FOR_ANOTHER_LEDGER : stuck;
}

/** @param {Save} save */
export const runOf = (save) => save.seen?.run ?? save.nightId;

export const allSaves = () => saves;

/** The saves still to be sent, for one night or for all. @param {string} [nightId] */
export const heldSaves = (nightId) => saves.filter((save) => !whyStuck(save) && (!nightId || save.nightId === nightId));

/** @param {string} [nightId] */
export const hasHeldSaves = (nightId) => heldSaves(nightId).length > 0;

/** The saves that were refused, or that wait for the host's answer. */
export const stuckSaves = () => saves.filter(whyStuck).map((save) => ({ ...save, stuck: whyStuck(save) }));

/** Add a save to the end of the outbox. @param {Omit<Save, "madeAt">} newSave */
export function holdSave(newSave) {
  // Later than every other save, even if the clock has been put back.
  const madeAt = Math.max(Date.now(), (saves.at(-1)?.madeAt ?? 0) + 1);
  const save = { ...newSave, madeAt };
  storeSave(save);
  saves = [...saves, save];
}

/** Store saves that came from elsewhere, or that the host has changed, and send them. @param {Save[]} changed */
export function holdAndSend(changed) {
  changed.forEach(storeSave);
  reloadAndNotify();
  return sendHeldSaves();
}

/** Have the stuck saves decided afresh. @param {Save["retry"]} retry */
export const retryStuckSaves = (retry) =>
  holdAndSend(stuckSaves().map((save) => ({ ...save, stuck: undefined, retry })));

/** Say whether a save counts as well as the other record. @param {Save} asked @param {boolean} counts */
export function answerQuestion(asked, counts) {
  const answers = { ...asked.answers, [asked.stuck?.question?.id ?? ""]: counts };
  const itsRun = stuckSaves().filter((save) => runOf(save) === runOf(asked));
  holdAndSend(itsRun.map((save) => ({ ...save, ...(save.key === asked.key && { answers }), stuck: undefined })));
}

/** Delete the refused saves. Cash and chips that only waited behind them are sent again. */
export function dismissStuckSaves() {
  const stuck = stuckSaves();
  const kept = stuck.filter((save) => save.stuck?.isBehind && isOnlyMoney(save));
  stuck.filter((save) => !kept.includes(save)).forEach(deleteSave);
  holdAndSend(kept.map((save) => ({ ...save, stuck: undefined })));
}

/** @param {Save} save */
function isOnlyMoney({ recorded: { payment, entries } }) {
  return Boolean(payment || entries?.every(({ type }) => MONEY_ENTRIES.includes(type)));
}

/** Send every held save. It resolves when none is left, or when the ledger does not answer. */
export function sendHeldSaves() {
  sending ??= sendAllRuns().finally(() => {
    sending = null;
  });
  return sending;
}

async function sendAllRuns() {
  /** These wait for the next try. The rest go on, since one night may fail every time. @type {Set<string>} */
  const heldUpNights = new Set();
  while (true) {
    const next = heldSaves().find((save) => !heldUpNights.has(save.nightId));
    if (!next) return;
    const wasAnswered = await sendRun(next);
    if (!wasAnswered) {
      for (const nightId of nightsHeldUpBy(next)) heldUpNights.add(nightId);
    } else if (!hasHeldSaves()) {
      setOnline();
    }
  }
}

/**
 * The nights that must wait when a save cannot be sent: its own and, if it starts a night, every new one.
 * The ledger orders the nights of one date as they arrive, and would take the late one for a duplicate.
 * @param {Save} failed
 */
function nightsHeldUpBy(failed) {
  const nightStarts = failed.recorded.newNight ? heldSaves().filter((save) => save.recorded.newNight) : [];
  return [failed, ...nightStarts].map((save) => save.nightId);
}

/**
 * Send a save's whole run. Its stuck saves go too, since later ones may rest on them.
 * @param {Save} first @returns {Promise<boolean>} Whether the ledger answered.
 */
async function sendRun(first) {
  const run = saves.filter((save) => runOf(save) === runOf(first));
  const patience = SAVE_TIMEOUT_MS + (run.length - 1) * PATIENCE_PER_SAVE_MS;
  const reply = await post(`/nights/${first.nightId}/table/`, () => JSON.stringify(requestBody(run)), patience);
  if (!reply?.data) return false;

  if ("unreadable" in reply.data) {
    const stuck = { reason: String(reply.data.unreadable) };
    takeReply(run, { stuck: Object.fromEntries(run.map(({ key }) => [key, stuck])), notes: {}, night: null });
  } else {
    takeReply(run, /** @type {RunReply} */ (reply.data));
  }
  return true;
}

/** @param {Save[]} run */
function requestBody(run) {
  return {
    seen: run[0].seen,
    names: Object.assign({}, ...run.map((save) => save.names)),
    saves: run.map(({ key, earlierSaves, madeAt, recorded, answers, retry }) => {
      const age = Math.min(Math.max(Math.floor((Date.now() - madeAt) / 1000), 0), 1e9);
      return { key, earlierSaves, age, answers, retry, ...recorded };
    }),
  };
}

/** Delete the saves that landed, and mark those that are stuck. @param {Save[]} run @param {RunReply} reply */
function takeReply(run, { stuck, notes, night }) {
  // The night first, so that no tab is ever without both a save and the table that has it.
  if (night) {
    followNight(night);
    notifyConfirmed(night);
  }
  for (const [key, note] of Object.entries(notes)) put(NOTE_ITEM_PREFIX + key, note);

  const isAsking = Object.values(stuck).some(({ question }) => question);
  const sentKeys = new Set(run.map(({ key }) => key));
  const stillThere = loadSaves().filter((save) => runOf(save) === runOf(run[0])); // Another tab may have had the reply.
  for (const save of stillThere.filter(({ key }) => sentKeys.has(key))) {
    const retry = save.retry && !isAsking ? "again" : save.retry; // Each reopening must be asked for.
    if (stuck[save.key]) storeSave({ ...save, before: undefined, after: undefined, stuck: stuck[save.key], retry });
    else deleteSave(save);
  }
  const madeMeanwhile = stillThere.find(({ key }) => !sentKeys.has(key));
  if (madeMeanwhile) storeSave({ before: run.at(-1)?.after, ...madeMeanwhile });
  reloadAndNotify();
}

function reloadAndNotify() {
  saves = loadSaves();
  notifyUpdate();
}

/** @param {ConfirmedNight} night */
export function notifyConfirmed(night) {
  outboxEvents.dispatchEvent(new CustomEvent("confirmed", { detail: night }));
}

let isReloadDue = false;
onStoredElsewhere((item) => {
  const affectsOutbox = !item || item.startsWith(SAVE_ITEM_PREFIX) || item.startsWith(NOTE_ITEM_PREFIX);
  if (!affectsOutbox || isReloadDue) return;
  isReloadDue = true; // A night that lands deletes hundreds of items at once.
  setTimeout(() => {
    isReloadDue = false;
    reloadAndNotify();
  });
});
