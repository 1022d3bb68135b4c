// @ts-check
// The import page's file field.

import { query } from "./dom.js";

const file = /** @type {HTMLInputElement} */ (query("#file"));
query("#time-zone").setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);

// Otherwise choosing the same file, after editing it, would be no change.
file.addEventListener("click", () => {
  file.value = "";
});

// htmx is silent when a request fails. Other pages say to try again, but a file must be chosen anew.
document.addEventListener("htmx:afterRequest", (event) => {
  query("#failed").hidden = Boolean(/** @type {CustomEvent} */ (event).detail.successful);
});
