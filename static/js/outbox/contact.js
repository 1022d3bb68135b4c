// @ts-check
// Asking the ledger, and knowing whether it is in touch.

import { ask } from "../ask.js";
import { isFragile } from "./store.js";

const PROMPT = 1000;
const SILENT = "The ledger is not answering.";

/** It says `change` whenever what a page shows of the outbox, or of the contact, may have. */
export const news = new EventTarget();
export const announceChange = () => news.dispatchEvent(new Event("change"));

let trouble = "";
let wasSlow = false;

/** Why the ledger is out of touch, or nothing while it is not. */
export const troubleNow = () => trouble;
export const isSilent = () => trouble === SILENT;

/** @param {string} reason */
export function setTrouble(reason) {
  if (reason === trouble) return;
  trouble = reason;
  announceChange();
}

/**
 * One request. It gives a reply that settles the matter, or else notes the trouble and gives null.
 * @param {string} url @param {RequestInit} [options]
 * @returns {Promise<{status: number, data: any} | null>}
 */
export async function request(url, options = {}) {
  const began = performance.now();
  // On wifi that is slow but works, polls would otherwise turn the links off every other second.
  const overdue = setTimeout(() => setTrouble(trouble || SILENT), wasSlow && !options.body ? 3 * PROMPT : PROMPT);
  const reply = await ask(url, { patience: options.body ? 5000 : 3000, ...options });
  clearTimeout(overdue);
  wasSlow = Boolean(reply) && performance.now() - began > PROMPT;
  if (reply && [204, 400, 404].includes(reply.status)) return { status: reply.status, data: null };
  try {
    if (reply?.status === 200) return { status: 200, data: JSON.parse(reply.text) };
  } catch {
    // Something else answered, such as a wifi's sign-in page.
  }
  // Held saves wait in storage meanwhile. Where there is none, leaving would lose them.
  if (reply?.status === 403 && !isFragile()) location.assign(`/pair/?next=${encodeURIComponent(location.pathname)}`);
  setTrouble(reasonFor(reply));
  return null;
}

/** @param {{status: number, text: string} | null} reply */
function reasonFor(reply) {
  if (reply?.status === 403) return "This device is signed out. Pair it again in another tab, and keep this one open.";
  const page = new DOMParser().parseFromString(reply?.text ?? "", "text/html");
  return page.querySelector("#reason")?.textContent ?? SILENT;
}
