// @ts-check
// Setting up a night: seats players as they are tapped. Each seat's row holds its own form fields.

import { cloneTemplate, closestToTarget, query, queryAll, setText } from "./dom.js";

const form = query("#setup");
const seating = query("#seating");
const regulars = queryAll("[data-regular]");
const newName = /** @type {HTMLInputElement} */ (query("#id_new_name"));
const bank = /** @type {HTMLSelectElement} */ (query("#bank"));
const mostSeats = Number(seating.dataset.mostSeats);
const longestName = Number(seating.dataset.longestName);

const seats = () => queryAll("li", seating);
/** @param {HTMLElement} seat */
const nameIn = (seat) => query("[name=players]", seat).getAttribute("value") ?? "";
/** @param {string} name @param {string} other */
const isSameName = (name, other) => name.normalize("NFKC").toLowerCase() === other.normalize("NFKC").toLowerCase();
/** @param {string} name */
const seatOf = (name) => seats().find((seat) => isSameName(nameIn(seat), name));

/**
 * Add a seat for a player.
 * @param {string} name @returns {string} Why it was refused, or "".
 */
function addSeat(name) {
  if (seatOf(name)) return `${name} is seated already.`;
  if (seats().length >= mostSeats) return "Seven is a full table.";
  if ([...name].length > longestName) return `A name can have at most ${longestName} characters.`;
  const row = cloneTemplate("#blank-seat");
  for (const input of queryAll("input", row)) {
    input.setAttribute("value", name);
    Object.assign(input, { checked: false });
  }
  for (const button of queryAll("button", row)) button.setAttribute("aria-label", `${button.dataset.label} ${name}`);
  setText(query("b", row), name);
  seating.append(row);
  return "";
}

/** Seat the player whose name is typed. @returns {string} Why it was refused, or "". */
function seatTypedName() {
  const typed = newName.value.normalize().trim();
  const known = regulars.map((button) => button.dataset.regular ?? "").find((name) => isSameName(name, typed));
  const refusal = typed ? addSeat(known ?? typed) : "";
  if (!refusal) newName.value = "";
  newName.focus();
  return refusal;
}

/**
 * Move or remove the seat of this button. The seats are a ring, so the first moves up to be the last.
 * @param {HTMLElement} button
 */
function moveOrRemoveSeat(button) {
  const row = /** @type {HTMLElement} */ (button.closest("li"));
  const { previousElementSibling: above, nextElementSibling: below } = row;
  if (button.dataset.does === "unseat") row.remove();
  else if (button.dataset.does === "up") seating.insertBefore(row, above);
  else if (below) below.after(row);
  else seating.prepend(row);
  button.focus({ preventScroll: true });
}

/** Bring the regulars' buttons, the dealer and the choice of bank into line with the seats. */
function updateChoices() {
  const names = seats().map(nameIn);
  for (const button of regulars) {
    const isSeated = Boolean(seatOf(button.dataset.regular ?? ""));
    button.setAttribute("aria-pressed", String(isSeated));
  }
  const hasDealer = Boolean(seating.querySelector(":checked"));
  if (names.length > 0 && !hasDealer) Object.assign(query("[name=dealer]"), { checked: true });
  const chosen = (bank.options.length ? bank.value : bank.dataset.chosen) ?? "";
  bank.replaceChildren(new Option("On the tab", ""), ...names.map((name) => new Option(`In cash to ${name}`, name)));
  bank.value = names.includes(chosen) ? chosen : "";
}

/** Seat a regular, or unseat one who is seated. @param {string} name @returns {string} A refusal, or "". */
function toggleRegular(name) {
  const seat = seatOf(name);
  if (!seat) return addSeat(name);
  seat.remove();
  return "";
}

/** @param {string} [refusal] */
function afterSeatingChange(refusal = "") {
  setText(query("#seating-note"), refusal);
  updateChoices();
  form.dispatchEvent(new Event("input")); // The form's preview listens for this.
}

form.addEventListener("click", (event) => {
  const button = closestToTarget(event, "button[type=button]");
  if (!button) return;
  if (button.dataset.regular) {
    afterSeatingChange(toggleRegular(button.dataset.regular));
  } else if (button.id === "add-name") {
    afterSeatingChange(seatTypedName());
  } else if (button.dataset.does) {
    moveOrRemoveSeat(button);
    afterSeatingChange();
  }
});

newName.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  afterSeatingChange(seatTypedName());
});

query("[name=time_zone]").setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
updateChoices();
