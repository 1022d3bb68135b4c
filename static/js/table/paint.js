// Drawing the script's state onto the table that the server sent. Nothing is decided here.

import { fit } from "./fit.js";

const one = (selector) => document.querySelector(selector);
export const can = (button) => button.hasAttribute("data-can");

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function paint(state) {
  paintSeats(state);
  paintMiddle(state);
  paintControls(state);
  fit(one(".say"));
}

/** The least that shows a press has been taken, and stops another. */
export function paintPress() {
  one("#record").classList.toggle("resting", !one("#record").disabled);
  for (const button of ["#record", "#undo", "#redo"]) one(button).disabled = true;
  write(one("#sync"), "Saving…");
}

export function paintStatus({ pending, trouble, tip }) {
  const saved = trouble ? "Out of touch" : "✓ Saved";
  write(one("#sync"), pending ? (trouble ? "Not saved yet" : "Saving…") : saved);
  one("#sync").classList.toggle("troubled", Boolean(trouble));
  write(one("#trouble"), trouble || tip);
  one("#trouble").classList.toggle("tip", !trouble);
}

function paintSeats({ round: { yes, challengers, winners }, isMarking, isDealt }) {
  one("#play").classList.toggle("is-marking", isMarking);
  for (const face of document.querySelectorAll("[data-seat]")) {
    const name = face.dataset.seat;
    const says = challengers.includes(name) ? "Challenges" : yes.includes(name) ? "Yes" : "";
    const won = face.nextElementSibling;
    face.disabled = !can(face);
    face.setAttribute("aria-pressed", Boolean(says));
    face.parentElement.classList.toggle("yes", Boolean(says));
    face.parentElement.classList.toggle("challenger", challengers.includes(name));
    face.parentElement.classList.toggle("winner", winners.includes(name));
    if (can(face)) write(face.querySelector(".says"), says || (isDealt ? "No" : ""));
    won.hidden = !says || yes.length + challengers.length < 2;
    won.setAttribute("aria-pressed", winners.includes(name));
  }
}

function paintMiddle({ preview, isDealt, needsWinner, isMarking, mayChallenge, isChallenging, pending }) {
  if (one("#close")) one("#close").disabled = Boolean(pending);
  if (!one("#preview")) return; // Between games.
  if (!pending) one("#preview").innerHTML = preview?.html ?? "";
  one("#preview").hidden = !one("#preview").hasChildNodes();
  one("#outcome").hidden = isMarking || !one("#preview").hidden;
  one("#prompt").hidden = !one("#preview").hidden || mayChallenge || (!isMarking && one("#outcome").hasChildNodes());
  write(one("#prompt"), !isDealt ? "Ante and deal when ready" : needsWinner ? "A showdown: who won?" : "Tap everyone who says yes");
  one("#asking").hidden = !mayChallenge;
  write(one("#asking p"), isChallenging ? "Tap whoever challenges" : "Does anyone change to yes?");
  one("#challenge").disabled = false;
  one("#challenge").setAttribute("aria-pressed", isChallenging);
}

function paintControls(state) {
  const { pending, label, isReady, isResting, trouble } = state;
  const record = one("#record");
  write(record, label);
  record.disabled = Boolean(pending) || !isReady || isResting;
  record.classList.toggle("resting", pending ? !trouble : isReady && isResting);
  one("#undo").disabled = Boolean(pending) || !can(one("#undo"));
  one("#redo").disabled = Boolean(pending);
  one("#redo").hidden = !can(one("#redo"));
  paintStatus(state);
}
