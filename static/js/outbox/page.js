// @ts-check
// Runs the outbox on every page: keeps sending held saves, sends them ahead of any form, and shows
// which are held or were refused.

import { closestToTarget, createElement, query, setText } from "../dom.js";
import { checkKeptTable } from "../offline/kept-table.js";
import { isOffline, outboxEvents, whyOffline } from "./connection.js";
import { adoptOldSaves } from "./older-pages.js";
import { dismissRefusedSaves, hasHeldSaves, heldSaves, refusedSaves, sendHeldSaves } from "./outbox.js";

const RETRY_MS = 1000;

const isTablePage = Boolean(document.querySelector("#table"));
/** The host has begun something on this page that a reload would lose. */
let isPageInUse = false;
let wasRequestBlocked = false;
let isResubmitting = false;
let drawnRefusedKeys = "";

/**
 * Whether a request must wait: a save for its night is held, or any is and the ledger is not answering.
 * @param {string} url
 */
function isBlockedByHeldSave(url) {
  if (hasHeldSaves() && whyOffline()?.isUnanswered) return true;
  const { pathname } = new URL(url, location.href);
  const nightUrls = heldSaves().map((save) => save.url.replace(/table\/$/, ""));
  return nightUrls.some((nightUrl) => pathname.startsWith(nightUrl));
}

/**
 * Send the held saves, and then the page's own request, unless one of them still blocks it.
 * @param {string} url @param {() => void} sendRequest
 */
async function sendAfterHeldSaves(url, sendRequest) {
  isPageInUse = true;
  await sendHeldSaves();
  wasRequestBlocked = isBlockedByHeldSave(url);
  if (!wasRequestBlocked) sendRequest();
  drawNotices();
}

function drawNotices() {
  drawHeldNotice();
  drawRefusedNotice();
}

function drawHeldNotice() {
  const notice = query("#held");
  notice.hidden = isTablePage || !hasHeldSaves() || !isOffline();
  setText(notice, notice.hidden ? "" : describeHeldSaves());
}

function describeHeldSaves() {
  const count = heldSaves().length;
  const prefix = wasRequestBlocked ? "Not done yet. " : "";
  const subject = count === 1 ? "1 save from the table is" : `${count} saves from the table are`;
  return `${prefix}${subject} held on this device, to be sent first. ${whyOffline()?.message}`;
}

function drawRefusedNotice() {
  const refused = refusedSaves();
  const keys = refused.map((save) => save.body.key).join();
  if (keys === drawnRefusedKeys) return;
  drawnRefusedKeys = keys;
  const reasons = new Set(refused.map((save) => save.refusal));
  query("#refused").hidden = refused.length === 0;
  setText(query("#refused .reason"), [...reasons].join(" "));
  query("#match-refused").setAttribute("href", `${refused.at(-1)?.url ?? ""}#match`);
  query("#refused ol").replaceChildren(...refused.map((save) => createElement("li", "", save.words)));
}

/** Submit a form again by clicking its button, since Safari 15 has no requestSubmit. @param {HTMLElement} button */
function resubmit(button) {
  isResubmitting = true;
  button.classList.remove("resting"); // Or the click would be ignored as a double tap.
  button.click();
  isResubmitting = false;
}

async function retryHeldSaves() {
  if (!hasHeldSaves()) return;
  await sendHeldSaves();
  // Reload, since the figures on this page were drawn without those saves.
  if (!isTablePage && !isPageInUse && !hasHeldSaves()) location.replace(location.pathname + location.search);
}

addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!hasHeldSaves() || isResubmitting || form.method !== "post") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const button = event.submitter ?? query("button", form);
    sendAfterHeldSaves(form.getAttribute("action") ?? "", () => resubmit(button));
  },
  { capture: true },
);

document.addEventListener("htmx:confirm", (event) => {
  const { path, issueRequest, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  if (!hasHeldSaves() || !triggeringEvent) return;
  event.preventDefault();
  sendAfterHeldSaves(path, () => issueRequest(true));
});

addEventListener("input", ({ isTrusted }) => {
  if (isTrusted) isPageInUse = true;
});

addEventListener("click", (event) => {
  if (closestToTarget(event, "#refused button")) dismissRefusedSaves();
  else if (closestToTarget(event, "a[href]")) isPageInUse = true; // A reload would cancel the link.
});

adoptOldSaves();
if (!isTablePage) checkKeptTable();
outboxEvents.addEventListener("update", drawNotices);
addEventListener("online", retryHeldSaves);
setInterval(retryHeldSaves, RETRY_MS);
retryHeldSaves();
drawNotices();
