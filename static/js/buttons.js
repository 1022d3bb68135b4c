// @ts-check
// Print and Copy.

import { closestToTarget, query } from "./dom.js";

const SHOWN_FOR = 2000;

addEventListener("click", (event) => {
  if (closestToTarget(event, "[data-print]")) print();
  const button = closestToTarget(event, "[data-copy]");
  if (!button) return;
  const source = /** @type {HTMLTextAreaElement} */ (query(`#${button.dataset.copy}`));
  source.select();
  source.setSelectionRange(0, source.value.length); // iOS selects nothing without this.
  // Plain http has no navigator.clipboard.
  if (!document.execCommand("copy")) return source.classList.remove("unseen");
  button.dataset.label ??= button.textContent ?? "";
  button.style.minWidth = `${button.offsetWidth}px`; // So that its neighbours stay put.
  button.textContent = "Copied ✓";
  button.focus({ preventScroll: true });
  setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), SHOWN_FOR);
});
