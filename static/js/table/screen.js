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

import { query, queryAll, setText } from "../dom.js";
import { drawAnnouncement, drawEnding, drawGame, drawSeats, isShort, stackOf } from "./felt.js";
import { fit } from "./fit.js";
import { gameUnderWay, handOf } from "./forecast.js";
import { announce, chips, counted, worth } from "./wording.js";

/** @param {View} view */
export function drawScreen(view) {
  const { ledger, position, waiting } = view;
  Object.assign(query("#table").dataset, {
    version: ledger.version,
    waiting,
    pot: gameUnderWay(position.table)?.pot ?? 0,
  });
  query("#table").toggleAttribute("data-dealt", Boolean(position.table.hand));
  query("#table").classList.toggle("is-marking", view.marked.yes.length > 0);
  const game = gameUnderWay(position.table);
  setText(query(".bar .where"), game ? `${ledger.title} · game ${game.number}` : ledger.title);
  drawSeats(ledger, position, view.marked, view.inMoney);
  drawGame(ledger, position.table);
  drawMiddle(view);
  drawOnward(view);
  drawButtons(view);
  drawStar(view);
  drawContact(view);
  fit(query(".say"));
  fit(query("#record"));
}

/** @param {View} view */
function drawMiddle({ ledger, position: { table, step }, marked, isChallenge, foretold, obstacle, inMoney }) {
  const yeses = marked.yes.length + marked.challengers.length;
  drawAnnouncement(query("#preview"), table.hand && yeses ? foretold : null);
  if (!gameUnderWay(table)) drawEnding(query("#outcome"), ledger, table);
  else drawAnnouncement(query("#outcome"), step && !(yeses && table.hand) ? announce(ledger, table, step) : null);

  query("#pot").toggleAttribute("disabled", !ledger.money);
  query("#pot").setAttribute("aria-pressed", String(inMoney));
  const mayChallenge = Boolean(table.hand) && yeses === 1 && marked.yes[0] === handOf(table).at(-1);
  query("#challenge").hidden = !mayChallenge;
  query("#challenge").setAttribute("aria-pressed", String(isChallenge));
  let prompt = "Tap everyone who says yes";
  if (!table.hand) prompt = obstacle ? "Tap Players to seat someone" : "Ante and deal when ready";
  else if (mayChallenge) prompt = isChallenge ? "Tap whoever challenges" : "Does anyone change to yes?";
  else if (yeses > 1 && !marked.winners.length) prompt = "A showdown: who won?";
  else if (yeses) prompt = yeses > 1 ? "Record it, or tap Won for a tie" : "Anyone else? If not, record it";
  setText(query("#prompt"), prompt);
}

/** The ways on from between games, and the offer of a rebuy. @param {View} view */
function drawOnward({ ledger, position: { table } }) {
  query("#settle").hidden = !table.isClosed;
  query("#other-game").hidden = table.isClosed;
  setText(
    query("#other-game"),
    ledger.carriedPot ? `Resume the pot of ${chips(ledger.carriedPot)}…` : "Other dealer or rules",
  );
  query("#count-and-close").hidden = table.isClosed || !table.bought;
  query("#close").hidden = table.isClosed || Boolean(table.bought);
  query("#close").setAttribute("value", String(ledger.version));

  const short = table.seated.filter((id) => isShort(table, id));
  const [shortest] = short.sort((one, other) => stackOf(table, one) - stackOf(table, other));
  query("#rebuy").hidden = !shortest;
  if (!shortest) return;
  const price = worth(ledger, ledger.rebuy ?? 0);
  query("#rebuy").setAttribute("value", ledger.names[shortest]);
  setText(query("#rebuy b"), ledger.names[shortest]);
  setText(query("#rebuy small"), `${chips(ledger.rebuy ?? 0)}${price ? ` · ${price}` : ""}`);
}

/** @param {View} view */
function drawButtons({ position, marked, foretold, obstacle, isBusy, canUndo, canRedo, trouble }) {
  const record = query("#record");
  setText(query("span", record), obstacle || foretold?.button || "");
  record.toggleAttribute("disabled", isBusy || Boolean(obstacle));
  record.classList.toggle("blocked", Boolean(obstacle));
  record.classList.toggle("unmarked", Boolean(position.table.hand) && !marked.yes.length);
  query("#undo").toggleAttribute("disabled", isBusy || !canUndo);
  setText(query("#undo"), trouble && !canUndo ? "Undo waits for the ledger" : "↶ Undo");
  query("#undo").classList.toggle("waits", Boolean(trouble) && !canUndo);
  query("#redo").toggleAttribute("disabled", isBusy);
  query("#redo").hidden = !canRedo;
}

/** The ledger does not know of a held hand yet, so the star waits with it. @param {View} view */
function drawStar({ ledger: { star }, waiting, trouble }) {
  query("#star").hidden = !star || (waiting > 0 && Boolean(trouble));
  query("#star").toggleAttribute("disabled", waiting > 0);
  query("#star").setAttribute("aria-pressed", String(Boolean(star?.isOn)));
  query("#star").setAttribute("aria-label", `Star hand ${star?.hand}`);
  setText(query("#star"), `${star?.isOn ? "★" : "☆"} Hand ${star?.hand}`);
}

/** @param {View} view */
function drawContact({ position, waiting, refused, trouble, note }) {
  let status = refused ? `${counted(refused, "save")} refused` : "✓ Saved";
  if (trouble) status = waiting ? `Out of touch: ${counted(waiting, "save")} held` : "Out of touch. Play on";
  else if (waiting) status = "Saving…";
  setText(query("#sync"), status);
  query("#sync").classList.toggle("troubled", Boolean(trouble) || refused > 0);
  query(".centre").classList.toggle("has-notes", refused > 0);
  setText(query("#trouble"), note);
  setText(query("#news"), position.news);
  setText(query("#announcer"), position.news);
  for (const control of queryAll(".bar a, [data-waits]"))
    control.setAttribute("aria-disabled", String(Boolean(trouble)));
}
