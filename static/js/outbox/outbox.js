// @ts-check
// The saves that this device holds. They go in order, and none is dropped until the ledger has
// confirmed it, or the host has read that it was refused.

/** @import { Ledger, Save } from "../table/types.js" */

import { announceChange, news, request, setTrouble } from "./contact.js";
import { drop, keep, put, read, stored } from "./store.js";

const AT_ONCE = 50;
const CONFIRMED = "confirmed-table";
const UNREADABLE = "The ledger could not read this.";
const GONE = "The ledger no longer has this night.";

let saves = stored();
/** @type {Promise<void> | null} */
let sending = null;

/** Those still to be sent, for one table or for all. @param {string} [url] */
export const held = (url) => saves.filter((save) => !save.refusal && (!url || save.url === url));
export const refused = () => saves.filter((save) => save.refusal);

export function refresh() {
  saves = stored();
  announceChange();
}

/** @param {Omit<Save, "order">} unsent */
export function hold(unsent) {
  const save = { ...unsent, order: Math.max(Date.now(), ...saves.map(({ order }) => order + 1)) };
  keep(save);
  saves = [...saves, save];
}

export function dismiss() {
  refused().forEach(drop);
  refresh();
}

/** Send all that is held. It ends when nothing is, or when the ledger does not answer. */
export function send() {
  sending ??= sendEach().finally(() => {
    sending = null;
  });
  return sending;
}

async function sendEach() {
  /** One night's trouble does not hold up another's saves. @type {string[]} */
  const stuck = [];
  for (let next = held()[0]; next; next = held().filter(({ url }) => !stuck.includes(url))[0]) {
    if (!(await deliver(next.url))) stuck.push(next.url);
    else if (!held().length) setTrouble("");
  }
}

/** @param {string} url */
async function deliver(url) {
  const batch = held(url).slice(0, AT_ONCE);
  const reply = await request(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf ?? "" },
    body: JSON.stringify(batch.map(({ body }) => body)),
  });
  if (!reply) return false;
  /** @type {{landed: number, refusal: string | null, ledger?: Ledger}} */
  const { landed, refusal, ledger } = reply.data ?? { landed: 0, refusal: reply.status === 404 ? GONE : UNREADABLE };
  // The table first, so that no tab is ever without both a save and the table that has it.
  if (ledger) {
    put(CONFIRMED, { url, ledger });
    confirm({ url, ledger });
  }
  batch.slice(0, landed).forEach(drop);
  saves = stored();
  // Another tab may have heard the same refusal, and played on from the ledger's table since.
  if (refusal && held(url).some(({ body }) => body.key === batch[landed].body.key)) {
    for (const { before: _before, after: _after, ...save } of held(url)) keep({ ...save, refusal });
  }
  refresh();
  return true;
}

/** @param {{url: string, ledger: Ledger} | null} detail */
function confirm(detail) {
  if (detail) news.dispatchEvent(new CustomEvent("confirmed", { detail }));
}

addEventListener("storage", ({ key }) => {
  if (key && key !== CONFIRMED && !key.startsWith("save:")) return;
  confirm(read(CONFIRMED));
  refresh();
});
