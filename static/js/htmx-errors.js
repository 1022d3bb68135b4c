// @ts-check
// Shows an error when an htmx request fails, since htmx itself is silent.

import { createElement, query } from "./dom.js";

const NO_ANSWER = "The ledger did not answer.";
const PREVIEW_RETRY_MS = 2000;

document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, target, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (successful) query("#unanswered").hidden = true;
  else if (xhr.status) showFailure(target, xhr.responseText);
});

// An aborted request, which a newer one replaces, is no failure.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => showFailure(/** @type {CustomEvent} */ (event).detail.target, ""));
}

/**
 * Say why a request failed. A preview is replaced and fetched again, so that an old one never stays.
 * @param {HTMLElement} target @param {string} replyHtml
 */
function showFailure(target, replyHtml) {
  const page = new DOMParser().parseFromString(replyHtml, "text/html");
  const reason = page.querySelector("#reason, main p")?.textContent ?? NO_ANSWER;
  if (target.matches("[data-preview]")) {
    target.replaceChildren(createElement("p", "notice", `${reason} There is no preview of this yet. Trying again…`));
    setTimeout(() => target.dispatchEvent(new Event("again")), PREVIEW_RETRY_MS);
  } else {
    query("#unanswered").hidden = false;
    query("#unanswered").textContent = `${reason} Try again: it will not count twice.`;
  }
}
