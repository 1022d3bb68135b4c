// @ts-check
// Drawing the live table: the felt, the prompt, the buttons and the state of the contact.

/** @import { Announcement, Ledger, Position, Round } from "./types.js" */
/**
 * @typedef {object} View
 * @property {Ledger} ledger
 * @property {Position} position
 * @property {Required<Round>} marked
 * @property {boolean} isChallenge
 * @property {Announcement | null} foretold What the main button would record.
 * @property {string} obstacle Why it cannot.
 * @property {boolean} isBusy The buttons rest, or wait for a reply.
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {boolean} inMoney
 * @property {number} waiting
 * @property {number} refused
 * @property {string} trouble
 * @property {string} note
 */

import { all, one, write } from "../dom.js";
import { drawAnnouncement, drawEnding, drawGame, drawSeats, isShort, stackOf } from "./felt.js";
import { fit } from "./fit.js";
import { gameUnderWay, handOf } from "./forecast.js";
import { announce, chips, counted, worth } from "./wording.js";

/** @param {View} view */
export function drawScreen(view) {
  const { ledger, position, waiting } = view;
  Object.assign(one("#table").dataset, {
    version: ledger.version,
    waiting,
    pot: gameUnderWay(position.table)?.pot ?? 0,
  });
  one("#table").toggleAttribute("data-dealt", Boolean(position.table.hand));
  one("#table").classList.toggle("is-marking", view.marked.yes.length > 0);
  const game = gameUnderWay(position.table);
  write(one(".bar .where"), game ? `${ledger.title} · game ${game.number}` : ledger.title);
  drawSeats(ledger, position, view.marked, view.inMoney);
  drawGame(ledger, position.table);
  drawMiddle(view);
  drawOnward(view);
  drawButtons(view);
  drawStar(view);
  drawContact(view);
  fit(one(".say"));
  fit(one("#record"));
}

/** @param {View} view */
function drawMiddle({ ledger, position: { table, step }, marked, isChallenge, foretold, obstacle, inMoney }) {
  const yeses = marked.yes.length + marked.challengers.length;
  drawAnnouncement(one("#preview"), table.hand && yeses ? foretold : null);
  if (!gameUnderWay(table)) drawEnding(one("#outcome"), ledger, table);
  else drawAnnouncement(one("#outcome"), step && !(yeses && table.hand) ? announce(ledger, table, step) : null);

  one("#pot").toggleAttribute("disabled", !ledger.money);
  one("#pot").setAttribute("aria-pressed", String(inMoney));
  const mayChallenge = Boolean(table.hand) && yeses === 1 && marked.yes[0] === handOf(table).at(-1);
  one("#challenge").hidden = !mayChallenge;
  one("#challenge").setAttribute("aria-pressed", String(isChallenge));
  let prompt = "Tap everyone who says yes";
  if (!table.hand) prompt = obstacle ? "Tap Players to seat someone" : "Ante and deal when ready";
  else if (mayChallenge) prompt = isChallenge ? "Tap whoever challenges" : "Does anyone change to yes?";
  else if (yeses > 1 && !marked.winners.length) prompt = "A showdown: who won?";
  else if (yeses) prompt = yeses > 1 ? "Record it, or tap Won for a tie" : "Anyone else? If not, record it";
  write(one("#prompt"), prompt);
}

/** The ways on from between games, and the offer of a rebuy. @param {View} view */
function drawOnward({ ledger, position: { table } }) {
  one("#settle").hidden = !table.isClosed;
  one("#other-game").hidden = table.isClosed;
  write(
    one("#other-game"),
    ledger.carriedPot ? `Resume the pot of ${chips(ledger.carriedPot)}…` : "Other dealer or rules",
  );
  one("#count-and-close").hidden = table.isClosed || !table.bought;
  one("#close").hidden = table.isClosed || Boolean(table.bought);
  one("#close").setAttribute("value", String(ledger.version));

  const short = table.seated.filter((id) => isShort(table, id));
  const [shortest] = short.sort((one, other) => stackOf(table, one) - stackOf(table, other));
  one("#rebuy").hidden = !shortest;
  if (!shortest) return;
  const price = worth(ledger, ledger.rebuy ?? 0);
  one("#rebuy").setAttribute("value", ledger.names[shortest]);
  write(one("#rebuy b"), ledger.names[shortest]);
  write(one("#rebuy small"), `${chips(ledger.rebuy ?? 0)}${price ? ` · ${price}` : ""}`);
}

/** @param {View} view */
function drawButtons({ position, marked, foretold, obstacle, isBusy, canUndo, canRedo, trouble }) {
  const record = one("#record");
  write(one("span", record), obstacle || foretold?.button || "");
  record.toggleAttribute("disabled", isBusy || Boolean(obstacle));
  record.classList.toggle("blocked", Boolean(obstacle));
  record.classList.toggle("unmarked", Boolean(position.table.hand) && !marked.yes.length);
  one("#undo").toggleAttribute("disabled", isBusy || !canUndo);
  write(one("#undo"), trouble && !canUndo ? "Undo waits for the ledger" : "↶ Undo");
  one("#undo").classList.toggle("waits", Boolean(trouble) && !canUndo);
  one("#redo").toggleAttribute("disabled", isBusy);
  one("#redo").hidden = !canRedo;
}

/** The ledger does not know of a held hand yet, so the star waits with it. @param {View} view */
function drawStar({ ledger: { star }, waiting, trouble }) {
  one("#star").hidden = !star || (waiting > 0 && Boolean(trouble));
  one("#star").toggleAttribute("disabled", waiting > 0);
  one("#star").setAttribute("aria-pressed", String(Boolean(star?.isOn)));
  one("#star").setAttribute("aria-label", `Star hand ${star?.hand}`);
  write(one("#star"), `${star?.isOn ? "★" : "☆"} Hand ${star?.hand}`);
}

/** @param {View} view */
function drawContact({ position, waiting, refused, trouble, note }) {
  let status = refused ? `${counted(refused, "save")} refused` : "✓ Saved";
  if (trouble) status = waiting ? `Out of touch: ${counted(waiting, "save")} held` : "Out of touch. Play on";
  else if (waiting) status = "Saving…";
  write(one("#sync"), status);
  one("#sync").classList.toggle("troubled", Boolean(trouble) || refused > 0);
  one(".centre").classList.toggle("has-notes", refused > 0);
  write(one("#trouble"), note);
  write(one("#news"), position.news);
  write(one("#announcer"), position.news);
  for (const control of all(".bar a, [data-waits]")) control.setAttribute("aria-disabled", String(Boolean(trouble)));
}
