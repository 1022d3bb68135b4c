// The table's state: the marks on the seats, and the one save that may be on its way.
// Both outlive a reload. What a round comes to is always the server's to say.

import { ask, encoded } from "../ask.js";
import { stayAwake } from "./awake.js";
import { UNMARKED, marksOf, roundOf, withChallenge, withSeat, withWinner } from "./marks.js";
import { morph } from "./morph.js";
import { can, paint, paintPress, paintStatus } from "./paint.js";
import { recall, remember } from "./storage.js";

const REST = 400; // A save's reply can beat the second half of a double tap.
const PATIENCE = 120;
const TICK = 1000;

const play = document.querySelector("#play");
const table = play.querySelector("#table");
const urls = play.dataset;
const MARKS = `${urls.save}marks`;
const SAVES = `${urls.save}saves`;

// A list, so that a second tab of the same table cannot wipe out this one's save.
const unanswered = () => recall(SAVES) ?? [];

// Marks are kept by round, so that taps made during a save wait for their own stage.
let marks = recall(MARKS) ?? {};
let pending = unanswered()[0] ?? null;
let asServed = table.cloneNode(true);
let preview = null;
let hasTapped = false;
let rest = null;
let trouble = "";
let tip = "";
let isSending = false;
let isPolling = false;
let savesBegun = 0;
let previewsAsked = 0;
let focusAfterSave = null;

const roundName = () => (pending?.action === "record" ? pending.nextRound : table.dataset.round);
const currentMarks = () => marks[roundName()] ?? UNMARKED;
const isDealt = () => "dealt" in table.dataset;

function currentRound() {
  const inHand = [...table.querySelectorAll("[data-seat][data-can]")].map((seat) => seat.dataset.seat);
  return roundOf(currentMarks(), inHand, table.dataset.last);
}

const needsWinner = ({ yes, challengers, winners }) => yes.length + challengers.length > 1 && !winners.length;

function mainButton(round) {
  const record = table.querySelector("#record");
  if (pending) return { label: "Saving…", isReady: false };
  if (!isDealt() || !round.yes.length) return { label: record.dataset.label, isReady: can(record) };
  if (needsWinner(round)) return { label: "Tap “Won” on the winner", isReady: false };
  return { label: preview?.label ?? "Record this round", isReady: true };
}

function draw() {
  const round = currentRound();
  const isLastAlone = round.yes.length === 1 && round.yes[0] === table.dataset.last && !round.challengers.length;
  paint({
    round,
    preview,
    pending,
    trouble,
    tip,
    isDealt: isDealt(),
    needsWinner: needsWinner(round),
    isMarking: hasTapped || round.yes.length > 0,
    mayChallenge: isLastAlone && isDealt() && !pending,
    isChallenging: currentMarks().challenging,
    isResting: rest !== null,
    ...mainButton(round),
  });
}

/** After any change to the marks, the pending save or the table. The latest preview wins. */
async function changed() {
  const asked = ++previewsAsked;
  const round = currentRound();
  preview = null;
  remember(MARKS, marks);
  draw();
  if (!isDealt() || !round.yes.length || !mainButton(round).isReady) return;
  const reply = await ask(`${urls.preview}?${encoded({ ...round, version: table.dataset.version })}`);
  if (asked !== previewsAsked || reply?.status !== 200) return;
  preview = JSON.parse(reply.text);
  draw();
}

function mark(tap, name) {
  marks[roundName()] = tap(currentMarks(), name);
  hasTapped = true;
  clearTimeout(rest);
  rest = null;
  changed();
}

function save(action) {
  const { version, nextRound } = table.dataset;
  const key = [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16).padStart(8, "0")).join("");
  pending = { action, version, key, nextRound, ...(action === "record" && isDealt() ? currentRound() : {}) };
  savesBegun += 1;
  focusAfterSave = document.activeElement;
  if (action === "record") restMainButton();
  remember(SAVES, [...unanswered(), pending]);
  deliver();
  previewsAsked += 1;
  paintPress();
  // Most replies come sooner than this, and drawing the table twice would only delay them.
  setTimeout(() => pending && changed(), PATIENCE);
}

function restMainButton() {
  clearTimeout(rest);
  rest = setTimeout(() => {
    rest = null;
    draw();
    restoreFocus();
  }, REST);
}

async function deliver() {
  if (isSending) return;
  isSending = true;
  const body = encoded({ ...pending, csrfmiddlewaretoken: urls.csrf });
  const reply = await ask(urls.save, { method: "POST", body });
  isSending = false;
  const fresh = tableIn(reply);
  if (!fresh) {
    trouble = `Not saved yet. ${reasonFor(reply)} It is kept, and will be sent again.`;
    draw();
    return;
  }
  const { action, key } = pending;
  remember(SAVES, unanswered().filter((save) => save.key !== key));
  pending = null;
  show(fresh);
  if (reply.status === 200 && action === "undo" && table.dataset.undone) {
    marks = { [roundName()]: marksOf(JSON.parse(table.dataset.undone)) };
  }
  changed();
  restoreFocus();
}

async function poll() {
  if (isPolling) return;
  isPolling = true;
  const savesBefore = savesBegun;
  const reply = await ask(`${urls.poll}?version=${table.dataset.version}`, { patience: 3000 });
  isPolling = false;
  if (savesBegun !== savesBefore) return; // The save's own reply is newer.
  const fresh = tableIn(reply);
  if (fresh) {
    show(fresh);
    restMainButton(); // A finger already on its way meant the table as it was.
    changed();
  } else {
    trouble = reply?.status === 204 ? "" : `${reasonFor(reply)} Everything so far is saved.`;
    paintStatus({ pending, trouble, tip });
  }
}

function parsed(reply) {
  const holder = document.createElement("template");
  holder.innerHTML = reply.text;
  return holder.content;
}

const tableIn = (reply) => ([200, 409].includes(reply?.status) ? parsed(reply).querySelector("#table") : null);

function reasonFor(reply) {
  if (reply?.status === 403) return "This device is signed out: reload the page to pair it.";
  if (reply?.status === 404) return "The ledger no longer has this night.";
  const explained = reply && parsed(reply).querySelector("#reason");
  return explained?.textContent ?? "The ledger is not answering.";
}

function show(fresh) {
  const isSameRound = fresh.dataset.round === table.dataset.round;
  morph(table, asServed, fresh);
  asServed = fresh;
  if (!isSameRound) marks = { [roundName()]: currentMarks() };
  hasTapped = false;
  trouble = tip = "";
  document.querySelector("#announcer").textContent = table.querySelector("#news").textContent;
}

/** A button loses the keyboard's focus while it is disabled. */
function restoreFocus() {
  if (!focusAfterSave || focusAfterSave.disabled) return;
  if (document.activeElement === document.body) focusAfterSave.focus({ preventScroll: true });
  focusAfterSave = null;
}

function catchUp() {
  if (pending) deliver();
  else if (!document.hidden) poll();
}

async function wake() {
  catchUp();
  tip = (await stayAwake()) || tip;
  paintStatus({ pending, trouble, tip });
}

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button || button.disabled) return;
  tip = "";
  if (button.dataset.seat) mark(withSeat, button.dataset.seat);
  else if (button.dataset.won) mark(withWinner, button.dataset.won);
  else if (button.id === "challenge") mark(withChallenge);
  else if (["record", "undo", "redo"].includes(button.id)) save(button.id);
});

document.addEventListener("visibilitychange", wake);
addEventListener("online", catchUp);
addEventListener("resize", draw);
setInterval(catchUp, TICK);
changed();
wake();
