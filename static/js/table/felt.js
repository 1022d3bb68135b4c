// @ts-check
// Drawing a scene onto the felt, for the live table and for a replay. Nothing is decided here.

/** @import { Announcement, Game, Id, Round, Scene, Table, Wording } from "./types.js" */

import { cloneTemplate, createElement, query, queryAll, setText } from "../dom.js";
import { dealerOf, gameUnderWay, handOf, stakeOf } from "./forecast.js";
import { chips, counted, worth } from "./wording.js";

const MOST_PIPS = 6;
// Clockwise from the host's side of the screen, by the number of players seated.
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
const drawnFrom = new WeakMap();

/**
 * Build an element's contents, unless they were last built from the same things.
 * @param {HTMLElement} element @param {unknown} from @param {() => (Node | string)[]} build
 */
function fill(element, from, build) {
  const gist = JSON.stringify(from ?? null);
  if (drawnFrom.get(element) === gist) return;
  drawnFrom.set(element, gist);
  element.replaceChildren(...build());
}

/** @param {number} amount */
const toneOf = (amount) => (amount > 0 ? "gain" : amount < 0 ? "loss" : "even");

/**
 * Seats are patched in place, since replacing a button under a finger would lose the tap.
 * @param {Wording} wording @param {Scene} scene @param {Round} marked @param {boolean} inMoney
 */
export function drawSeats(wording, scene, marked, inMoney = false) {
  const { seated } = scene.table;
  const felt = query(".felt");
  const drawn = queryAll(".seat", felt);
  if (drawn.map((seat) => seat.dataset.player).join() !== seated.join()) {
    for (const seat of drawn) seat.remove();
    felt.append(
      ...seated.map((id) => drawn.find((seat) => seat.dataset.player === id) ?? cloneTemplate("#blank-seat")),
    );
  }
  /** @type {(count: number, isSigned?: boolean) => string} */
  const amount = (count, isSigned) => (inMoney && worth(wording, count, isSigned)) || chips(count, isSigned);
  queryAll(".seat", felt).forEach((seat, at) => {
    const id = seated[at];
    seat.dataset.player = id;
    seat.dataset.place = PLACES[seated.length][at];
    drawName(seat, wording.names[id]);
    const [face, colour] = wording.faces[id];
    Object.assign(query(".avatar", seat), { className: `avatar c${colour}` }).dataset.face = face;
    drawFigures(seat, id, scene, amount);
    drawMarks(seat, id, scene.table, marked);
  });
}

/** @param {HTMLElement} seat @param {string} name */
function drawName(seat, name) {
  setText(query(".name", seat), name);
  query(".name", seat).dataset.length = name.length > 26 ? "longest" : name.length > 8 ? "long" : "short";
  query(".face", seat).dataset.seat = name;
  query(".won", seat).dataset.won = name;
  query(".won", seat).setAttribute("aria-label", `${name} won`);
}

/** @param {HTMLElement} seat @param {Id} id @param {Scene} scene @param {(count: number, isSigned?: boolean) => string} amount */
function drawFigures(seat, id, { table, step }, amount) {
  const game = gameUnderWay(table);
  const [net, tokens, target] = [table.nets[id], game?.tokens[id] ?? 0, game?.rules.tokens_to_win ?? 0];
  Object.assign(query(".face", seat).dataset, { net, tokens });
  const figure = amount(net, true);
  setText(query(".net", seat), figure);
  query(".net", seat).className = `net ${toneOf(net)}${figure.length > 7 ? " wide" : ""}`;

  const pips = query(".pips", seat);
  pips.hidden = !game;
  pips.setAttribute("aria-label", `${tokens} of ${target} tokens`);
  fill(pips, [tokens, target], () =>
    target > MOST_PIPS
      ? [createElement("i", "held"), ` ${tokens} of ${target}`]
      : Array.from({ length: target }, (_, at) => createElement("i", at < tokens ? "held" : "")),
  );

  let change = step?.token === id ? step.payout : 0;
  for (const [payer, payee, count] of step?.payments ?? []) change += payee === id ? count : payer === id ? -count : 0;
  setText(query(".change", seat), change ? `${change > 0 ? "gets" : "pays"} ${amount(Math.abs(change))}` : "");

  const stack = stackOf(table, id);
  const short = isShort(table, id) ? " · Can't cover a loss" : "";
  setText(query(".chip-stack", seat), table.bought ? `Stack ${chips(stack)}${short}` : "");
  query(".chip-stack", seat).classList.toggle("short", Boolean(short));

  query(".dealer", seat).hidden = table.isClosed || dealerOf(table) !== id;
  query(".first", seat).hidden = handOf(table)[0] !== id;
  query(".close", seat).hidden = !game || tokens !== target - 1 || target === 1;
  seat.classList.toggle("crowned", !game && table.game?.winner === id);
}

/** @param {HTMLElement} seat @param {Id} id @param {Table} table @param {Round} marked */
function drawMarks(seat, id, table, { yes, challengers = [], winners = [] }) {
  const isIn = handOf(table).includes(id);
  const says = challengers.includes(id) ? "Challenges" : yes.includes(id) ? "Yes" : "";
  const [face, won] = [query(".face", seat), query(".won", seat)];
  face.toggleAttribute("disabled", !isIn);
  face.setAttribute("aria-pressed", String(Boolean(says)));
  seat.classList.toggle("yes", Boolean(says));
  seat.classList.toggle("challenger", challengers.includes(id));
  seat.classList.toggle("winner", winners.includes(id));
  seat.classList.toggle("waits", Boolean(table.hand) && !isIn);
  setText(query(".says", seat), says || (table.hand && !isIn ? "In next deal" : ""));
  won.hidden = !says || yes.length + challengers.length < 2;
  won.setAttribute("aria-pressed", String(winners.includes(id)));
}

/** @param {Table} table @param {Id} id */
export const stackOf = ({ bought, nets }, id) => (bought?.[id] ?? 0) + nets[id];

/** Whether, in a night with buy-ins, this stack cannot cover a losing yes. @param {Table} table @param {Id} id */
export function isShort(table, id) {
  const game = gameUnderWay(table);
  return Boolean(table.bought && game && stackOf(table, id) < stakeOf(game));
}

/** The stage and the pot. @param {Wording} wording @param {Table} table */
export function drawGame(wording, table) {
  const game = gameUnderWay(table);
  query(".centre").classList.toggle("between-games", !game);
  if (!game) return;
  const stage = table.hand && wording.stages[table.hand.rounds];
  const dealer = wording.names[dealerOf(table)] ?? "Nobody";
  const race = `First to ${counted(game.rules.tokens_to_win, "token")} takes the pot.`;
  query("#stage").dataset.way = stage ? (stage.is_low ? "low" : "high") : "";
  setText(query("#stage"), stage ? stage.name : `Hand ${game.hands + 1} is next`);
  setText(query("#stage-hint"), stage ? `${stage.deal}. ${stage.wins}.` : `${dealer} deals. ${race}`);
  setText(query("#pot b"), chips(game.pot));
  query("#pot").classList.toggle("wide", game.pot > 999);
  setText(
    query("#pot span"),
    ["Pot", worth(wording, game.pot), stage && `hand ${game.hands}`].filter(Boolean).join(" · "),
  );
  query("#cost").hidden = !stage;
  setText(query("#cost b"), chips(stakeOf(game)));
  setText(query("#cost small"), worth(wording, stakeOf(game)));
}

/** @param {HTMLElement} box @param {Announcement | null} said */
export function drawAnnouncement(box, said) {
  box.hidden = !said;
  fill(box, said, () => {
    const { headline = "", payments = [], aside = "" } = said ?? {};
    const lines = payments.map(([payer, payee, amount]) =>
      createElement(
        "p",
        "pay",
        createElement("b", "", payer),
        " pays ",
        createElement("b", "", payee),
        " ",
        createElement("strong", "", amount),
      ),
    );
    return [
      createElement("p", lines.length ? "headline" : "headline alone", headline),
      ...lines,
      createElement("p", "aside", aside),
    ];
  });
}

/** Between games: how the last one ended. @param {HTMLElement} box @param {Wording} wording @param {Table} table */
export function drawEnding(box, { names }, { game, isClosed }) {
  box.hidden = false;
  fill(box, [game, isClosed, names], () => {
    if (isClosed || !game) return [createElement("p", "champion", isClosed ? "The night is closed" : "No game yet")];
    const champion = game.winner
      ? createElement(
          "p",
          "champion won",
          `★ ${names[game.winner]} takes the pot of `,
          createElement("strong", "", chips(game.pot)),
        )
      : createElement("p", "champion", `Game ${game.number} ended early`);
    return [
      champion,
      createElement("p", "aside", `Game ${game.number}, in ${counted(game.hands, "hand")}:`),
      netsOf(names, game),
    ];
  });
}

/** @param {Record<Id, string>} names @param {Game} game */
function netsOf(names, game) {
  const bestFirst = Object.entries(game.nets).sort(([, one], [, other]) => other - one);
  const items = bestFirst.map(([id, net]) =>
    createElement("li", "", `${names[id]} `, createElement("b", toneOf(net), chips(net, true))),
  );
  return createElement("ul", "game-nets", ...items);
}
