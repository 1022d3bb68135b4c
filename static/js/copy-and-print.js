// @ts-check
// The Print, Copy and Share buttons.

import { closestToTarget, query } from "./dom.js";

const COPIED_SHOWN_MS = 2000;

/**
 * Copy the text that a button names. If the browser refuses, show it, to be copied by hand.
 * @param {HTMLElement} button
 */
function copyText(button) {
  const source = /** @type {HTMLTextAreaElement} */ (query(`#${button.dataset.copy}`));
  source.select();
  source.setSelectionRange(0, source.value.length); // iOS selects nothing without this.
  const isCopied = document.execCommand("copy"); // Plain http has no navigator.clipboard.
  if (isCopied) showCopied(button);
  else source.classList.remove("unseen");
}

/** @param {HTMLElement} button */
function showCopied(button) {
  button.dataset.label ??= button.textContent ?? "";
  button.style.minWidth = `${button.offsetWidth}px`; // So that its neighbours stay put.
  button.textContent = "Copied ✓";
  button.focus({ preventScroll: true });
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), COPIED_SHOWN_MS);
}

/** Send the text that a button names through the device's share sheet. @param {HTMLElement} button */
function shareText(button) {
  const source = /** @type {HTMLTextAreaElement} */ (query(`#${button.dataset.share}`));
  navigator.share({ text: source.value }).catch(() => {}); // Closing the sheet rejects.
}

// Only a secure context can share. The style sheet hides the buttons elsewhere.
document.documentElement.classList.toggle("can-share", "share" in navigator);

addEventListener("click", (event) => {
  if (closestToTarget(event, "[data-print]")) print();
  const copyButton = closestToTarget(event, "[data-copy]");
  if (copyButton) copyText(copyButton);
  const shareButton = closestToTarget(event, "[data-share]");
  if (shareButton) shareText(shareButton);
});
