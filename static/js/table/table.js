// @ts-check
// The live table. The screen is always the confirmed table plus the saves that this device holds,
// so playing out of touch is no second path.

/** @import { Action, Ledger, Marks, Position } from "./types.js" */

import { closestToTarget, query, queryAll } from "../dom.js";
import { isSilent, news, request, setTrouble, troubleNow } from "../outbox/contact.js";
import { held, hold, refused, send } from "../outbox/outbox.js";
import { adoptMarks } from "../outbox/released.js";
import { isFragile, put, read } from "../outbox/store.js";
import { stayAwake } from "./awake.js";
import { handOf, nextEntry, obstacleAt, play } from "./forecast.js";
import { marksOf, roundName, roundOf, UNMARKED, withChallenge, within, withSeat, withWinner } from "./marking.js";
import { agree, positionOf, recording, reversals, reversing } from "./saves.js";
import { drawScreen } from "./screen.js";
import { watchSheet } from "./sheet.js";
import { announce } from "./wording.js";

const REST = 400;
const WHAT_HELPS = "Play on. Open the laptop's lid, check the wifi, and do not reload this page.";
const FRAGILE = "This browser refuses storage, so held saves will not survive a reload.";
const DIFFERS = "Something changed on another device, so the figures differ from those shown before. These are right.";

const { url = "", poll: pollUrl = "" } = query("#table").dataset;
const MARKS = `marks:${url}`;

/** @type {Ledger} */
let ledger = JSON.parse(query("#night-data").textContent ?? "");
/** @type {Position} */
let shown = positionOf(ledger, held(url));
/** @type {{round: string, marks: Marks}} */
let marked = read(MARKS) ?? { round: "", marks: UNMARKED };
let wasHolding = held(url).length > 0;
let inMoney = false;
let isResting = false;
let restTimer = 0;
let isPolling = false;
let whatWaits = "";
let note = put("storage-works", true) ? "" : FRAGILE;
/** @type {Element | null} */
let focusAfterRest = null;

/** Marks are for one round, and go with it. @param {Marks} [fresh] */
function marksNow(fresh) {
  const round = roundName(shown.table);
  const marks = within(fresh ?? (marked.round === round ? marked.marks : UNMARKED), handOf(shown.table));
  if (JSON.stringify({ round, marks }) !== JSON.stringify(marked)) put(MARKS, { round, marks });
  marked = { round, marks };
  return marks;
}

/** What the main button would record, or why it cannot. */
function pressable() {
  const marks = marksNow();
  const round = roundOf(marks, handOf(shown.table));
  const needsWinner = shown.table.hand && marks.picked.length > 1 && !marks.winners.length;
  let obstacle = obstacleAt(shown.table) || (needsWinner ? "Tap “Won” on the winner" : "");
  if (ledger.isDeleted) obstacle = "This night is deleted.";
  else if (held(url).some(({ after }) => !after)) obstacle = "Sending a save from before the upgrade…";
  return { marks, round, obstacle, entry: nextEntry(shown.table, round, ledger.usualRules) };
}

/** Out of touch, they reach no further back than the held saves. */
const reversible = () =>
  troubleNow() && !held(url).length ? { undo: null, redo: null } : reversals(ledger, held(url));

function draw() {
  const waiting = held(url).length;
  const before = shown;
  shown = positionOf(ledger, held(url));
  if (wasHolding && !waiting && !refused().length && !agree(before.table, shown.table)) note = DIFFERS;
  wasHolding = waiting > 0;

  const { marks, round, obstacle, entry } = pressable();
  const next = obstacle ? null : play(shown.table, entry);
  const { undo, redo } = reversible();
  const trouble = troubleNow();
  if (!trouble) whatWaits = "";
  const advice = [isSilent() ? WHAT_HELPS : trouble, trouble && isFragile() ? FRAGILE : ""].join(" ").trim();
  drawScreen({
    ledger,
    position: shown,
    marked: round,
    isChallenge: marks.isChallenge,
    foretold: next && announce(ledger, next.table, next.step),
    obstacle,
    isBusy: isResting || (waiting > 0 && !trouble),
    canUndo: Boolean(undo),
    canRedo: Boolean(redo),
    inMoney,
    waiting: held().length,
    refused: refused().length + queryAll(".notes .message").length,
    trouble,
    note: (trouble && (whatWaits || advice)) || note,
  });
  restoreFocus();
}

/** A button loses the keyboard's focus while it is disabled. */
function restoreFocus() {
  if (!(focusAfterRest instanceof HTMLButtonElement) || focusAfterRest.disabled) return;
  if (document.activeElement === document.body) focusAfterRest.focus({ preventScroll: true });
  focusAfterRest = null;
}

function rest() {
  isResting = true;
  clearTimeout(restTimer);
  restTimer = setTimeout(() => {
    isResting = false;
    draw();
  }, REST);
}

/** @param {Action} action */
function press(action) {
  const reversal = action === "record" ? null : reversible()[action];
  const save = reversal ? reversing(ledger, shown, action, reversal) : recording(ledger, shown, pressable().entry);
  hold({ ...save, url });
  shown = positionOf(ledger, held(url));
  // An undone round comes back marked, ready to be mended.
  if (reversal) marksNow(action === "undo" && reversal.entry?.type === "round" ? marksOf(reversal.entry) : UNMARKED);
  focusAfterRest = document.activeElement;
  rest();
  send();
}

/** @param {Ledger} fresh */
function accept(fresh) {
  if (fresh.version !== ledger.version && !held(url).length && !wasHolding) {
    rest(); // A finger already on its way meant the table as it was.
    if (fresh.wasUndone || fresh.era !== ledger.era) marksNow(UNMARKED);
  }
  ledger = fresh;
}

async function poll() {
  if (isPolling || document.hidden || held(url).length) return;
  isPolling = true;
  const asked = ledger;
  const reply = await request(`${pollUrl}?stamp=${ledger.stamp}`);
  isPolling = false;
  if (reply?.status === 404) setTrouble("The ledger no longer has this night. Reload the page.");
  else if (reply && !held(url).length) {
    // A save's reply may have overtaken this one.
    if (reply.data && (ledger === asked || reply.data.version > ledger.version)) {
      accept(reply.data);
      draw();
    }
    setTrouble("");
  }
}

async function toggleStar() {
  const body = new URLSearchParams({ deal: String(ledger.star?.deal), is_on: String(!ledger.star?.isOn) });
  const headers = { "X-CSRFToken": document.body.dataset.csrf ?? "" };
  const reply = await request(query("#star").dataset.url ?? "", { method: "POST", headers, body });
  if (reply?.data && reply.data.version >= ledger.version) accept(reply.data);
  draw();
}

async function wake() {
  poll();
  note = (await stayAwake()) || note;
  draw();
}

query("#table").addEventListener("click", (event) => {
  const button = closestToTarget(event, "button:enabled");
  if (button?.id === "star") toggleStar();
  if (!button || button.matches("[data-waits]")) return;
  const player = closestToTarget(event, ".seat")?.dataset.player ?? "";
  note = "";
  whatWaits = "";
  if (button.matches("[data-seat]")) marksNow(withSeat(marksNow(), player));
  else if (button.matches("[data-won]")) marksNow(withWinner(marksNow(), player));
  else if (button.id === "challenge") marksNow(withChallenge(marksNow()));
  else if (button.id === "pot") inMoney = !inMoney;
  else if (button.id === "record" || button.id === "undo" || button.id === "redo") press(button.id);
  else if (button.matches(".notes .message button")) button.closest(".message")?.remove();
  draw();
});

// No page can load without the ledger, and leaving would strand the host on an error.
addEventListener(
  "click",
  (event) => {
    const control = troubleNow() && closestToTarget(event, ".bar a, [data-waits]");
    if (!control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    whatWaits = `${control.dataset.waits ?? "Other pages wait"} for the ledger. You can play on meanwhile.`;
    draw();
  },
  true,
);

news.addEventListener("confirmed", (event) => {
  const { detail } = /** @type {CustomEvent<{url: string, ledger: Ledger}>} */ (event);
  if (detail.url === url && detail.ledger.version >= ledger.version) accept(detail.ledger);
});
news.addEventListener("change", draw);
addEventListener("beforeunload", (event) => isFragile() && troubleNow() && event.preventDefault());
document.addEventListener("visibilitychange", wake);
addEventListener("online", poll);
addEventListener("resize", draw);
addEventListener("load", draw); // In WebKit, the style sheets may only now be there.
setInterval(poll, 1000);
watchSheet((fresh) => {
  if (fresh.version >= ledger.version) accept(fresh);
  draw();
});

marksNow(adoptMarks(url, roundName(shown.table), ledger.names) ?? undefined);
draw();
wake();
