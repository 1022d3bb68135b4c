// @ts-check
// Draws the seats and the middle of the felt, for the live table and for a replay.

/** @import { Announcement, Game, Id, Round, Scene, Step, Table, Wording } from "./types.js" */
/** @typedef {(chips: number, showPlus?: boolean) => string} AmountFormatter */

import { cloneTemplate, createElement, query, queryAll, setText } from "../dom.js";
import { dealerOf, gameUnderWay, paymentsOf, playersInHand, stakeOf } from "./forecast.js";
import { formatChips, formatMoney, pluralize } from "./wording.js";

/** With a higher target, tokens are shown as a number. */
const MOST_PIPS = 6;
/** Where the seats go, clockwise from the host's side of the screen, by the number of players seated. */
const PLACES = [
  "",
  "near",
  "near far",
  "near far-left far-right",
  "near left far right",
  "near left far-left far-right right",
  "near-left left far-left far-right right near-right",
  "near corner-left left far-left far-right right corner-right",
].map((places) => places.split(" "));

/** @type {WeakMap<Element, string>} */
const lastInputs = new WeakMap();

/**
 * Rebuild an element's children, unless they were last built from the same inputs.
 * @param {HTMLElement} element @param {unknown} inputs @param {() => (Node | string)[]} build
 */
function rebuildIfChanged(element, inputs, build) {
  const json = JSON.stringify(inputs);
  if (lastInputs.get(element) === json) return;
  lastInputs.set(element, json);
  element.replaceChildren(...build());
}

/** The CSS class that colours a net. @param {number} net */
function netClass(net) {
  if (net === 0) return "even";
  return net > 0 ? "gain" : "loss";
}

/**
 * Draw every seat. They are patched in place, since replacing a button under a finger would lose the tap.
 * @param {Wording} wording @param {Scene} scene @param {Round} marked @param {boolean} inMoney
 */
export function drawSeats(wording, { table, step }, marked, inMoney = false) {
  /** @type {AmountFormatter} */
  const formatAmount = (chips, showPlus) =>
    inMoney && wording.money ? formatMoney(wording, chips, showPlus) : formatChips(chips, showPlus);

  arrangeSeats(table.seated).forEach((seat, index) => {
    const id = table.seated[index];
    seat.dataset.player = id;
    seat.dataset.place = PLACES[table.seated.length][index];
    drawPlayer(seat, id, wording);
    drawNet(seat, table.nets[id], formatAmount);
    drawGain(seat, step ? gainInStep(step, id) : 0, formatAmount);
    drawTokens(seat, id, table);
    drawStack(seat, id, table);
    drawBadges(seat, id, table);
    drawMarks(seat, id, table, marked);
  });
}

/** Give each seated player an element, reusing their old one, and return them in order. @param {Id[]} seated */
function arrangeSeats(seated) {
  const felt = query(".felt");
  const oldSeats = queryAll(".seat", felt);
  const oldIds = oldSeats.map((seat) => seat.dataset.player);
  if (oldIds.join() === seated.join()) return oldSeats;

  const seats = seated.map((id) => oldSeats.find((seat) => seat.dataset.player === id) ?? cloneTemplate("#blank-seat"));
  for (const seat of oldSeats) seat.remove();
  felt.append(...seats);
  return seats;
}

/** Draw a player's name and face. @param {HTMLElement} seat @param {Id} id @param {Wording} wording */
function drawPlayer(seat, id, wording) {
  const name = wording.names[id];
  setText(query(".name", seat), name);
  query(".name", seat).dataset.length = lengthClass(name);
  query(".face", seat).dataset.seat = name;
  query(".won", seat).dataset.won = name;
  query(".won", seat).setAttribute("aria-label", `${name} won`);
  drawAvatar(query(".avatar", seat), wording, id);
}

/** @param {HTMLElement} avatar @param {Wording} wording @param {Id} id */
export function drawAvatar(avatar, { faces }, id) {
  const [face, colour] = faces[id];
  avatar.className = `avatar c${colour}`;
  avatar.dataset.face = face;
}

/** @param {string} name */
function lengthClass(name) {
  if (name.length > 26) return "longest";
  return name.length > 8 ? "long" : "short";
}

/** @param {HTMLElement} seat @param {number} net @param {AmountFormatter} formatAmount */
function drawNet(seat, net, formatAmount) {
  query(".face", seat).dataset.net = String(net);
  const text = formatAmount(net, true);
  const figure = query(".net", seat);
  setText(figure, text);
  figure.className = `net ${netClass(net)}`;
  figure.classList.toggle("wide", text.length > 7);
}

/** What a player won or lost in a step, antes aside. @param {Step} step @param {Id} id */
function gainInStep(step, id) {
  let gain = step.token === id ? step.payout : 0;
  for (const { payer, payee, chips } of paymentsOf(step)) {
    if (payee === id) gain += chips;
    if (payer === id) gain -= chips;
  }
  return gain;
}

/** @param {HTMLElement} seat @param {number} gain @param {AmountFormatter} formatAmount */
function drawGain(seat, gain, formatAmount) {
  const verb = gain > 0 ? "gets" : "pays";
  setText(query(".change", seat), gain === 0 ? "" : `${verb} ${formatAmount(Math.abs(gain))}`);
}

/** @param {HTMLElement} seat @param {Id} id @param {Table} table */
function drawTokens(seat, id, table) {
  const game = gameUnderWay(table);
  const tokens = game?.tokens[id] ?? 0;
  const target = game?.rules.tokens_to_win ?? 0;
  query(".face", seat).dataset.tokens = String(tokens);

  const pips = query(".pips", seat);
  pips.hidden = !game;
  pips.setAttribute("aria-label", `${tokens} of ${target} tokens`);
  rebuildIfChanged(pips, { tokens, target }, () => {
    if (target > MOST_PIPS) return [createElement("i", "held"), ` ${tokens} of ${target}`];
    return Array.from({ length: target }, (_, index) => createElement("i", index < tokens ? "held" : ""));
  });

  const isOneFromPot = target > 1 && tokens === target - 1;
  query(".close", seat).hidden = !isOneFromPot;
}

/** @param {HTMLElement} seat @param {Id} id @param {Table} table */
function drawStack(seat, id, table) {
  const isShort = cannotCoverLoss(table, id);
  const warning = isShort ? " · Can't cover a loss" : "";
  const stack = query(".chip-stack", seat);
  const about = table.uncounted?.includes(id) ? "about " : "";
  setText(stack, hasStack(table, id) ? `Stack ${about}${formatChips(stackOf(table, id))}${warning}` : "");
  stack.classList.toggle("short", isShort);
}

/** @param {HTMLElement} seat @param {Id} id @param {Table} table */
function drawBadges(seat, id, table) {
  const [firstToDeclare] = playersInHand(table);
  query(".dealer", seat).hidden = table.isClosed || dealerOf(table) !== id;
  query(".first", seat).hidden = firstToDeclare !== id;
  seat.classList.toggle("crowned", !gameUnderWay(table) && table.game?.winner === id);
}

/** @param {HTMLElement} seat @param {Id} id @param {Table} table @param {Round} marked */
function drawMarks(seat, id, table, { yes, challengers = [], winners = [] }) {
  const isInHand = playersInHand(table).includes(id);
  const waitsForDeal = Boolean(table.hand) && !isInHand;
  const isChallenger = challengers.includes(id);
  const isYes = isChallenger || yes.includes(id);
  const isWinner = winners.includes(id);
  const isShowdown = yes.length + challengers.length > 1;

  seat.classList.toggle("yes", isYes);
  seat.classList.toggle("challenger", isChallenger);
  seat.classList.toggle("winner", isWinner);
  seat.classList.toggle("waits", waitsForDeal);
  query(".face", seat).toggleAttribute("disabled", !isInHand);
  query(".face", seat).setAttribute("aria-pressed", String(isYes));
  query(".won", seat).hidden = !(isYes && isShowdown);
  query(".won", seat).setAttribute("aria-pressed", String(isWinner));

  let label = "";
  if (isChallenger) label = "Challenges";
  else if (isYes) label = "Yes";
  else if (waitsForDeal) label = "In next deal";
  setText(query(".says", seat), label);
}

/** @param {Table} table @param {Id} id */
const hasStack = ({ bought }, id) => bought?.[id] !== undefined;

/** @param {Table} table @param {Id} id */
export const stackOf = ({ bought, nets }, id) => (bought?.[id] ?? 0) + nets[id];

/** Whether a player has a stack, and it is less than a losing yes costs. @param {Table} table @param {Id} id */
export function cannotCoverLoss(table, id) {
  const game = gameUnderWay(table);
  if (!hasStack(table, id) || !game) return false;
  return stackOf(table, id) < stakeOf(game);
}

/** Draw the stage, the pot and what a losing yes costs. @param {Wording} wording @param {Table} table */
export function drawGame(wording, table) {
  const game = gameUnderWay(table);
  query(".centre").classList.toggle("between-games", !game);
  if (!game) return;
  drawStage(wording, table, game);

  const potCaption = ["Pot"];
  if (wording.money) potCaption.push(formatMoney(wording, game.pot));
  if (table.hand) potCaption.push(`hand ${game.hands}`);
  setText(query("#pot b"), formatChips(game.pot));
  setText(query("#pot span"), potCaption.join(" · "));
  query("#pot").classList.toggle("wide", game.pot > 999);

  query("#cost").hidden = !table.hand;
  setText(query("#cost b"), formatChips(stakeOf(game)));
  setText(query("#cost small"), formatMoney(wording, stakeOf(game)));
}

/** @param {Wording} wording @param {Table} table @param {Game} game */
function drawStage({ names, stages }, table, game) {
  const heading = query("#stage");
  const hint = query("#stage-hint");
  if (table.hand) {
    const stage = stages[table.hand.rounds];
    heading.dataset.way = stage.is_low ? "low" : "high";
    setText(heading, stage.name);
    setText(hint, `${stage.deal}. ${stage.wins}.`);
  } else {
    const dealer = names[dealerOf(table)] ?? "Nobody";
    heading.dataset.way = "";
    setText(heading, `Hand ${game.hands + 1} is next`);
    setText(hint, `${dealer} deals. First to ${pluralize(game.rules.tokens_to_win, "token")} takes the pot.`);
  }
}

/** @param {HTMLElement} box @param {Announcement | null} announcement Null hides the box. */
export function drawAnnouncement(box, announcement) {
  box.hidden = !announcement;
  rebuildIfChanged(box, announcement, () => {
    const { headline = "", payments = [], dues = [], aside = "" } = announcement ?? {};
    const rows = payments.map(({ payer, payee, amount }) =>
      createElement("p", "pay", bold(payer), " pays ", bold(payee), " ", createElement("strong", "", amount)),
    );
    rows.push(...dues.map((due) => createElement("p", "due", due)));
    const headlineClass = rows.length > 0 ? "headline" : "headline alone";
    return [createElement("p", headlineClass, headline), ...rows, createElement("p", "aside", aside)];
  });
}

/** @param {string} text */
const bold = (text) => createElement("b", "", text);

/** Draw how the last game ended. @param {HTMLElement} box @param {Wording} wording @param {Table} table */
export function drawEnding(box, { names }, { game, isClosed }) {
  box.hidden = false;
  rebuildIfChanged(box, { game, isClosed, names }, () => {
    if (isClosed) return [createElement("p", "champion", "The night is closed")];
    if (!game) return [createElement("p", "champion", "No game yet")];
    const caption = createElement("p", "aside", `Game ${game.number}, in ${pluralize(game.hands, "hand")}:`);
    return [createEndingHeadline(names, game), caption, createNetsList(names, game)];
  });
}

/** @param {Record<Id, string>} names @param {Game} game */
function createEndingHeadline(names, game) {
  if (!game.winner) return createElement("p", "champion", `Game ${game.number} ended early`);
  const pot = createElement("strong", "", formatChips(game.pot));
  return createElement("p", "champion won", `★ ${names[game.winner]} takes the pot of `, pot);
}

/** @param {Record<Id, string>} names @param {Game} game */
function createNetsList(names, { nets }) {
  const bestFirst = Object.keys(nets).sort((a, b) => nets[b] - nets[a]);
  const items = bestFirst.map((id) => {
    const net = createElement("b", netClass(nets[id]), formatChips(nets[id], true));
    return createElement("li", "", `${names[id]} `, net);
  });
  return createElement("ul", "game-nets", ...items);
}
