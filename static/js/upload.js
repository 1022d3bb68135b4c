// @ts-check
// The import page. Each change fetches a new preview, which replaces the fields that are in it.
// So Import stands outside the preview, and a reply is dropped if the host has typed or chosen since.

import { query } from "./dom.js";

const TOO_LARGE = 413;
const form = query("#import");
const fileField = /** @type {HTMLInputElement} */ (query("#file"));
const importButton = query("#confirm");
const retryButton = query("#retry");
const failure = query("#failed");

let isEditedSinceRequest = false;
let isPreviewStale = false;
let wereOptionsOpen = false;

query("#time-zone").setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);

// Otherwise choosing the same file, after editing it, would be no change.
fileField.addEventListener("click", () => {
  fileField.value = "";
  importButton.hidden = true;
});

// A file is never imported before its own preview has been shown.
fileField.addEventListener("change", () => {
  importButton.hidden = true;
});

form.addEventListener("input", () => {
  isEditedSinceRequest = true;
});

// Typing that is deleted again fires no change, but may have caused a reply to be dropped.
form.addEventListener("focusout", () => {
  if (isPreviewStale) form.dispatchEvent(new Event("again"));
});

form.addEventListener("htmx:beforeRequest", () => {
  isEditedSinceRequest = false;
  isPreviewStale = false;
});

form.addEventListener("htmx:beforeSwap", (event) => {
  wereOptionsOpen = Boolean(document.querySelector("#options[open]"));
  if (!isEditedSinceRequest) return;
  /** @type {CustomEvent} */ (event).detail.shouldSwap = false;
  isPreviewStale = true;
});

form.addEventListener("htmx:afterSwap", () => {
  if (wereOptionsOpen) document.querySelector("#options")?.setAttribute("open", "");
  importButton.hidden = !document.querySelector("[data-can-import]");
});

form.addEventListener("htmx:afterRequest", (event) => {
  const { successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (successful) showFailure("");
  else if (xhr.status) showFailure(describeReply(xhr));
});

// An aborted request, which a tap on Import replaces, is no failure.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  form.addEventListener(name, async () => showFailure(await describeSilence()));
}

/** Show why the latest request failed, or with no text, that it did not. @param {string} text */
function showFailure(text) {
  failure.textContent = text;
  failure.hidden = !text;
  retryButton.hidden = !text || !importButton.hidden;
}

/** @param {XMLHttpRequest} xhr */
function describeReply(xhr) {
  if (xhr.status === TOO_LARGE) return "The file is too large to be sent.";
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  return page.querySelector("#reason, main p")?.textContent ?? `The ledger answered with error ${xhr.status}.`;
}

/** Say why there was no reply. A browser also refuses to send a file that has been saved again. */
async function describeSilence() {
  try {
    await fileField.files?.[0]?.slice(0, 1).arrayBuffer();
  } catch {
    return "The file has changed or moved since you chose it. Choose it again.";
  }
  return "The ledger did not answer. Check the wifi and try again: nothing will count twice.";
}
