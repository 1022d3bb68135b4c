// @ts-check
// The overlay on the table. htmx fills it for arrivals, rebuys and sitting out, and a script for Match the table.
// It is no modal dialog, since the top layer would lie above the shield against double taps.

/** @import { ConfirmedNight } from "./types.js" */

import { closestToTarget, query } from "../dom.js";

export const overlay = /** @type {HTMLDialogElement} */ (query("#sheet-over"));
/** @type {Element | null} */
let opener = null;

/** @param {string} label What it is called, for a screen reader. */
export function openOverlay(label) {
  overlay.setAttribute("aria-label", label);
  if (overlay.open) return;
  opener = document.activeElement;
  overlay.show();
  query("#table").inert = true;
}

export function closeOverlay() {
  overlay.close();
  query("#table").inert = false;
  query("#unanswered").hidden = true;
  if (opener instanceof HTMLElement) opener.focus();
}

/**
 * Open the overlay when htmx fills it, and close it when a save in it is answered with the night.
 * @param {(night: ConfirmedNight) => void} onSaved
 */
export function setUpOverlay(onSaved) {
  overlay.addEventListener("htmx:afterSwap", (event) => {
    const { xhr } = /** @type {CustomEvent} */ (event).detail;
    const isSaved = xhr.getResponseHeader("Content-Type") === "application/json";
    if (!isSaved) return openOverlay("Tonight's players");
    closeOverlay();
    onSaved(JSON.parse(xhr.responseText));
  });
  overlay.addEventListener("click", (event) => {
    if (event.target !== overlay && !closestToTarget(event, "[data-close]")) return;
    event.preventDefault();
    closeOverlay();
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && overlay.open) closeOverlay();
  });
}
