// @ts-check
// Seating people by tapping them. The list holds the form's own fields.

import { cloneTemplate, closestToTarget, query, queryAll, setText } from "./dom.js";

const form = query("#setup");
const seating = query("#seating");
const regulars = queryAll("[data-regular]");
const newName = /** @type {HTMLInputElement} */ (query("#id_new_name"));
const bank = /** @type {HTMLSelectElement} */ (query("#bank"));
const [mostSeats, longestName] = [seating.dataset.mostSeats, seating.dataset.longestName].map(Number);

const seats = () => queryAll("li", seating);
/** @param {HTMLElement} seat */
const nameIn = (seat) => query("[name=players]", seat).getAttribute("value") ?? "";
/** @param {string} name @param {string} other */
const alike = (name, other) => name.normalize("NFKC").toLowerCase() === other.normalize("NFKC").toLowerCase();
/** @param {string} name */
const seatOf = (name) => seats().find((seat) => alike(nameIn(seat), name));

/** It gives the reason, where it cannot. @param {string} name */
function seat(name) {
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

function seatTypedName() {
  const typed = newName.value.normalize().trim();
  const known = regulars.map((button) => button.dataset.regular ?? "").find((name) => alike(name, typed));
  const refusal = typed && seat(known ?? typed);
  if (!refusal) newName.value = "";
  newName.focus();
  return refusal;
}

/** The seats are a ring, so the first moves up to be the last. @param {HTMLElement} button */
function rearrange(button) {
  const row = /** @type {HTMLElement} */ (button.closest("li"));
  const { previousElementSibling: above, nextElementSibling: below } = row;
  if (button.dataset.does === "unseat") row.remove();
  else if (button.dataset.does === "up") seating.insertBefore(row, above);
  else if (below) below.after(row);
  else seating.prepend(row);
  button.focus({ preventScroll: true });
}

function refresh() {
  const names = seats().map(nameIn);
  for (const button of regulars) {
    button.setAttribute("aria-pressed", String(Boolean(seatOf(button.dataset.regular ?? ""))));
  }
  if (names.length && !seating.querySelector(":checked")) Object.assign(query("[name=dealer]"), { checked: true });
  const chosen = (bank.options.length ? bank.value : bank.dataset.chosen) ?? "";
  bank.replaceChildren(new Option("On the tab", ""), ...names.map((name) => new Option(`In cash to ${name}`, name)));
  bank.value = names.includes(chosen) ? chosen : "";
}

/** @param {string} [refusal] */
function changed(refusal = "") {
  setText(query("#seating-note"), refusal);
  refresh();
  form.dispatchEvent(new Event("input")); // The forecast listens for this.
}

form.addEventListener("click", (event) => {
  const button = closestToTarget(event, "button[type=button]");
  const name = button?.dataset.regular;
  const taken = name && seatOf(name);
  if (taken) {
    taken.remove();
    changed();
  } else if (name) changed(seat(name));
  else if (button?.id === "add-name") changed(seatTypedName());
  else if (button?.dataset.does) {
    rearrange(button);
    changed();
  }
});

newName.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  changed(seatTypedName());
});

query("[name=time_zone]").setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);
refresh();
