// Seating people by tapping them. The list holds the form's own fields.

const MOST_SEATS = 7;
const form = document.querySelector("#setup");
const seating = form.querySelector("#seating");
const regulars = [...form.querySelectorAll("[data-regular]")];
const note = form.querySelector("#seating-note");
const { new_name: newName, bank } = form.elements;

const nameIn = (seat) => seat.querySelector("[name=players]").value;
const alike = (one, other) => one.normalize().toLowerCase() === other.normalize().toLowerCase();
const seatOf = (name) => [...seating.children].find((seat) => alike(nameIn(seat), name));

function seat(name) {
  if (seatOf(name)) return refuse(`${name} is seated already.`);
  if (seating.children.length >= MOST_SEATS) return refuse("Seven is a full table.");
  const row = form.querySelector("#blank-seat").content.firstElementChild.cloneNode(true);
  for (const input of row.querySelectorAll("input")) Object.assign(input, { value: name, checked: false });
  row.querySelector("b").textContent = name;
  row.querySelector("button").setAttribute("aria-label", `Unseat ${name}`);
  seating.append(row);
  return true;
}

function refuse(reason) {
  note.textContent = reason;
  return false;
}

function seatTypedName() {
  const typed = newName.value.trim();
  const known = regulars.map((button) => button.dataset.regular).find((name) => alike(name, typed));
  if (typed && seat(known ?? typed)) newName.value = "";
  newName.focus();
}

function refresh() {
  const names = [...seating.children].map(nameIn);
  for (const button of regulars) button.setAttribute("aria-pressed", Boolean(seatOf(button.dataset.regular)));
  if (names.length && !seating.querySelector(":checked")) seating.querySelector("[name=dealer]").checked = true;
  const chosen = bank.options.length ? bank.value : bank.dataset.chosen;
  const inCash = names.map((name) => new Option(`In cash to ${name}`, name, false, name === chosen));
  bank.replaceChildren(new Option("On the tab", ""), ...inCash);
  bank.value = names.includes(chosen) ? chosen : "";
}

function change(action) {
  note.textContent = "";
  action();
  refresh();
  form.dispatchEvent(new Event("input")); // The forecast listens for this.
}

form.addEventListener("click", ({ target }) => {
  const name = target.dataset.regular;
  if (name) change(() => (seatOf(name) ? seatOf(name).remove() : seat(name)));
  else if (target.matches("#seating button")) change(() => target.closest("li").remove());
  else if (target.id === "add-name") change(seatTypedName);
});

newName.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  change(seatTypedName);
});

form.elements.time_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
refresh();
