// @ts-check
// Sends requests to the ledger, and keeps track of whether this device is offline.

/**
 * @typedef {object} Offline Why the ledger cannot be reached.
 * @property {string} message
 * @property {boolean} [isUnanswered] Nothing came back that gave a reason.
 */
/** @typedef {{status: number, data: unknown}} Reply `data` is the parsed JSON, or null for a 204. */
/** @typedef {{status: number, text: string}} RawReply */

import { ask } from "../ask.js";
import { hasUnstoredSaves } from "./store.js";

const OVERDUE_MS = 1000;
const SLOW_POLL_OVERDUE_MS = 3000;
const POLL_TIMEOUT_MS = 3000;
const SAVE_TIMEOUT_MS = 5000;

const UNANSWERED = { message: "The ledger is not answering.", isUnanswered: true };
const SIGNED_OUT = { message: "This device is signed out. Pair it again in another tab, and keep this one open." };

/**
 * Fires `update` when the held saves or the connection may have changed, and `confirmed`, with a
 * `Confirmation` as its detail, when the ledger has answered a save.
 */
export const outboxEvents = new EventTarget();
export const notifyUpdate = () => outboxEvents.dispatchEvent(new Event("update"));

/** @type {Offline | null} */
let offline = null;
let wasLastReplySlow = false;

/** Why this device is offline, or null while it is online. */
export const whyOffline = () => offline;
export const isOffline = () => offline !== null;

/** @param {Offline} reason */
export function setOffline(reason) {
  if (reason.message === offline?.message) return; // Nothing new to draw.
  offline = reason;
  notifyUpdate();
}

export function setOnline() {
  if (!offline) return;
  offline = null;
  notifyUpdate();
}

/**
 * Send one request. If no final reply comes, go offline and return null.
 * @param {string} url @param {RequestInit} [options] @returns {Promise<Reply | null>}
 */
export async function request(url, options = {}) {
  const rawReply = await fetchWithDeadline(url, options);
  const reply = rawReply && parseReply(rawReply, !options.body);
  if (reply) return reply;

  if (rawReply?.status === 403) {
    // Held saves wait in storage during pairing. Where there is none, leaving would lose them.
    if (!hasUnstoredSaves()) location.assign(`/pair/?next=${encodeURIComponent(location.pathname)}`);
    setOffline(SIGNED_OUT);
  } else {
    setOffline(reasonInErrorPage(rawReply?.text ?? ""));
  }
  return null;
}

/**
 * Fetch, going offline as soon as the reply is overdue, but waiting on for it until the timeout.
 * @param {string} url @param {RequestInit} options @returns {Promise<RawReply | null>}
 */
async function fetchWithDeadline(url, options) {
  const isPoll = !options.body;
  // On wifi that is slow but works, polls would otherwise turn the links off every other second.
  const overdueMs = isPoll && wasLastReplySlow ? SLOW_POLL_OVERDUE_MS : OVERDUE_MS;
  const startedAt = performance.now();
  const overdueTimer = setTimeout(() => {
    if (!offline) setOffline(UNANSWERED);
  }, overdueMs);
  const rawReply = await ask(url, { patience: isPoll ? POLL_TIMEOUT_MS : SAVE_TIMEOUT_MS, ...options });
  clearTimeout(overdueTimer);
  wasLastReplySlow = rawReply !== null && performance.now() - startedAt > OVERDUE_MS;
  return rawReply;
}

/**
 * Parse a reply, or return null unless it is the ledger's own: a night, or a save's result. A proxy or a
 * wifi's sign-in page can answer with any status.
 * @param {RawReply} rawReply @param {boolean} isPoll @returns {Reply | null}
 */
function parseReply({ status, text }, isPoll) {
  if (isPoll && status === 204) return { status, data: null };
  try {
    const data = JSON.parse(text);
    return "position" in data || "landed" in data ? { status, data } : null;
  } catch {
    return null;
  }
}

/** @param {string} html @returns {Offline} */
function reasonInErrorPage(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const message = page.querySelector("#reason")?.textContent;
  return message ? { message } : UNANSWERED;
}
