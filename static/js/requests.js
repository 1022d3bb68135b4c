// @ts-check
// htmx is silent when a request fails. This says so, and never leaves an old preview standing.

import { createElement, query } from "./dom.js";

const NO_ANSWER = "The ledger did not answer.";

document.addEventListener("htmx:afterRequest", (event) => {
  const { successful, target, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (successful) query("#unanswered").hidden = true;
  else if (xhr.status) fail(target, xhr.responseText);
});

// An aborted request, which a newer one replaces, is no failure.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => fail(/** @type {CustomEvent} */ (event).detail.target, ""));
}

/** @param {HTMLElement} target @param {string} reply */
function fail(target, reply) {
  const page = new DOMParser().parseFromString(reply, "text/html");
  const reason = page.querySelector("#reason, main p")?.textContent ?? NO_ANSWER;
  if (target.matches("[data-preview]")) {
    target.replaceChildren(createElement("p", "notice", `${reason} There is no preview of this yet. Trying again…`));
    setTimeout(() => target.dispatchEvent(new Event("again")), 2000);
  } else {
    query("#unanswered").hidden = false;
    query("#unanswered").textContent = `${reason} Try again: it will not count twice.`;
  }
}
