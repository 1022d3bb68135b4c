// @ts-check
// The count page's keypad, and its one-tap confirmations. The server does all of the sums.

import { closestToTarget, query, queryAll } from "./dom.js";

const OPERATORS = new Map([
  ["plus", "+"],
  ["minus", "−"],
]);
const TRAILING_OPERATOR = /\s*[+−-]\s*$/;

const fields = /** @type {HTMLInputElement[]} */ (queryAll(".stack-row input"));
let current = fields.find((field) => !field.value) ?? fields[0];
// As on a calculator, the first digit replaces what a field held when it was chosen.
let isJustChosen = true;

/** @param {Element} element */
function rowOf(element) {
  return /** @type {HTMLElement} */ (element.closest(".stack-row"));
}

/** Send the keypad's keys to this field. @param {HTMLInputElement} field */
function choose(field) {
  current = field;
  isJustChosen = true;
  for (const each of fields) each.classList.toggle("current", each === field);
}

/** Go on to the next blank field, or with none left, simply to the next. */
function chooseNext() {
  const index = fields.indexOf(current);
  const inTurn = [...fields.slice(index + 1), ...fields.slice(0, index + 1)];
  const others = inTurn.filter((field) => field !== current);
  const next = others.find((field) => !field.value) ?? inTurn[0];
  choose(next);
  next.focus({ preventScroll: true });
  rowOf(next).scrollIntoView({ block: "nearest" });
}

/** Return a field's text as it is after a key. @param {string} text @param {string} key */
function afterKey(text, key) {
  if (key === "erase") return TRAILING_OPERATOR.test(text) ? text.replace(TRAILING_OPERATOR, "") : text.slice(0, -1);
  const operator = OPERATORS.get(key);
  if (!operator) return isJustChosen ? key : text + key;
  const piles = text.replace(TRAILING_OPERATOR, "");
  if (piles) return `${piles} ${operator} `;
  return key === "minus" ? operator : "";
}

/** @param {HTMLInputElement} field @param {string} text */
function write(field, text) {
  field.value = text;
  field.scrollLeft = field.scrollWidth;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Fill in the ledger's figure for a player, or clear it again. @param {HTMLElement} button */
function toggleConfirmed(button) {
  const field = /** @type {HTMLInputElement} */ (query("input", rowOf(button)));
  const wasConfirmed = field.value === button.dataset.stack;
  write(field, wasConfirmed ? "" : (button.dataset.stack ?? ""));
  choose(field);
  if (!wasConfirmed) chooseNext();
}

function showConfirmations() {
  for (const field of fields) {
    const button = query("[data-stack]", rowOf(field));
    button.setAttribute("aria-pressed", String(field.value === button.dataset.stack));
  }
}

/** Keep the counts in the page's address, so that a reload or a look at the log loses none. */
function keepInAddress() {
  const address = new URL(location.href);
  for (const field of fields) {
    if (field.value) address.searchParams.set(field.name, field.value);
    else address.searchParams.delete(field.name);
  }
  history.replaceState(null, "", address);
}

function start() {
  choose(current);
  showConfirmations();

  for (const field of fields) {
    field.addEventListener("focus", () => choose(field));
    field.addEventListener("keydown", ({ key }) => key === "Enter" && chooseNext());
    field.addEventListener("input", () => {
      isJustChosen = false;
      showConfirmations();
    });
  }
  // Not on each key: Safari refuses an address that changes too often.
  document.addEventListener("htmx:beforeRequest", keepInAddress);

  document.addEventListener("click", (event) => {
    const button = closestToTarget(event, "button");
    if (button?.dataset.key) write(current, afterKey(current.value, button.dataset.key));
    else if (button?.dataset.stack) toggleConfirmed(button);
    else if (button?.id === "next-player") chooseNext();
  });
}

// There are no fields while the page asks about a debt.
if (fields.length > 0) start();
