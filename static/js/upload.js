// @ts-check
import { one } from "./dom.js";

const file = /** @type {HTMLInputElement} */ (one("#file"));
one("#time-zone").setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);

// Otherwise choosing the same file, after editing it, would be no change.
file.addEventListener("click", () => {
  file.value = "";
});

// htmx is silent when a request fails.
document.addEventListener("htmx:afterRequest", (event) => {
  one("#failed").hidden = Boolean(/** @type {CustomEvent} */ (event).detail.successful);
});
