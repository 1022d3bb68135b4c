// @ts-check
// The sheet over the table, for arrivals, rebuys and sitting out. htmx fills it.
// It is no modal dialog, since the top layer would lie above the shield that taps.js puts up.

import { closestToTarget, query } from "../dom.js";

const sheet = /** @type {HTMLDialogElement} */ (query("#sheet-over"));
/** @type {Element | null} */
let opener = null;

function open() {
  if (sheet.open) return;
  opener = document.activeElement;
  sheet.show();
  query("#table").inert = true;
}

function close() {
  sheet.close();
  query("#table").inert = false;
  query("#unanswered").hidden = true;
  if (opener instanceof HTMLElement) opener.focus();
}

/** @param {(ledger: import("./types.js").Ledger) => void} onSaved */
export function watchSheet(onSaved) {
  sheet.addEventListener("htmx:afterSwap", (event) => {
    const { xhr } = /** @type {CustomEvent} */ (event).detail;
    if (xhr.getResponseHeader("Content-Type") !== "application/json") return open();
    close();
    onSaved(JSON.parse(xhr.responseText));
  });
  sheet.addEventListener("click", (event) => {
    if (event.target !== sheet && !closestToTarget(event, "[data-close]")) return;
    event.preventDefault();
    close();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && sheet.open && close());
}
