// @ts-check
// What the main button's three entries come to. This is the one copy of the engine's rules, and
// tests/web/test_forecast.py plays seeded games through both.

/** @import { Counts, Entry, Game, Id, Round, Rules, Step, Table } from "./types.js" */

const STAGES = 3;

/** @param {Table} table */
export const gameUnderWay = ({ game }) => (game && !game.isOver ? game : null);

/** What one loser pays one winner. @param {Game} game */
export const stakeOf = ({ pot, rules }) => Math.min(pot, rules.cap ?? pot);

/** The seated players, from the left of this player's place. @param {Table} table @param {Id} player */
function clockwiseFrom({ ring, seated }, player) {
  const left = ring.indexOf(player) + 1;
  return [...ring.slice(left), ...ring.slice(0, left)].filter((id) => seated.includes(id));
}

/** Who dealt this hand or, between hands, is to deal. @param {Table} table */
export function dealerOf(table) {
  const { game, hand, seated } = table;
  if (!game) return seated[0];
  return hand || (!game.hands && seated.includes(game.dealer)) ? game.dealer : clockwiseFrom(table, game.dealer)[0];
}

/** Those in this hand or, between hands, in the next, in the order they declare. @param {Table} table */
export function handOf(table) {
  return table.hand?.players ?? (gameUnderWay(table) ? clockwiseFrom(table, dealerOf(table)) : []);
}

/** Why the main button cannot be pressed, whatever is marked. @param {Table} table */
export function obstacleAt(table) {
  const { game, seated } = table;
  if (table.isClosed) return "The night is closed.";
  if (gameUnderWay(table)) return seated.length < 2 ? "A hand needs two or more players seated." : "";
  const fewest = game?.rules.short_handed ? 2 : 4;
  return seated.length < fewest ? `A game needs ${fewest} or more players seated, not ${seated.length}.` : "";
}

/** @param {Table} table @param {Round} marked @param {Rules} usualRules @returns {Entry} */
export function nextEntry(table, marked, usualRules) {
  if (table.hand) return marked;
  if (gameUnderWay(table)) return { type: "deal" };
  return { type: "start_game", dealer: dealerOf(table), rules: table.game?.rules ?? usualRules };
}

/** @param {Table} before @param {Entry} entry @returns {{table: Table, step: Step}} */
export function play(before, entry) {
  const table = structuredClone(before);
  /** @type {Step} */
  const step = { entry, antes: {}, payments: [], token: null, payout: 0 };
  if (entry.type === "start_game") {
    const fresh = { pot: 0, hands: 0, antes: {}, tokens: {}, nets: {}, isOver: false, winner: null };
    table.game = { number: (table.game?.number ?? 0) + 1, rules: entry.rules, dealer: entry.dealer, ...fresh };
  } else if (table.game) {
    if (entry.type === "deal") deal(table, table.game, step);
    else round(table, table.game, entry, step);
  }
  return { table, step };
}

/** @param {Table} table @param {Game} game @param {Step} step */
function deal(table, game, step) {
  const players = handOf(table);
  const most = Math.max(0, ...Object.values(game.antes));
  for (const id of players) {
    const ante = game.rules.ante + (game.rules.catch_up ? most - (game.antes[id] ?? 0) : 0);
    step.antes[id] = ante;
    game.pot += ante;
    add(game.antes, id, ante);
    gain(table, game, id, -ante);
  }
  game.dealer = players[players.length - 1];
  game.hands += 1;
  table.hand = { players, rounds: 0 };
}

/** @param {Table} table @param {Game} game @param {Round} entry @param {Step} step */
function round(table, game, { yes, challengers = [], winners = [] }, step) {
  const { players = [], rounds = 0 } = table.hand ?? {};
  const yeses = [...yes, ...challengers];
  table.hand = rounds + 1 < STAGES ? { players, rounds: rounds + 1 } : null;
  for (const loser of yeses.filter((id) => !winners.includes(id))) {
    for (const winner of winners) {
      step.payments.push([loser, winner, stakeOf(game)]);
      gain(table, game, loser, -stakeOf(game));
      gain(table, game, winner, stakeOf(game));
    }
  }
  const [alone] = yeses;
  if (yeses.length !== 1 || (alone === players.at(-1) && !game.rules.last_yes_token)) return;
  step.token = alone;
  add(game.tokens, alone, 1);
  if (game.tokens[alone] < game.rules.tokens_to_win) return;
  step.payout = game.pot;
  gain(table, game, alone, game.pot);
  game.isOver = true;
  game.winner = alone;
  table.hand = null;
}

/** @param {Table} table @param {Game} game @param {Id} id @param {number} chips */
function gain(table, game, id, chips) {
  add(table.nets, id, chips);
  add(game.nets, id, chips);
}

/** @param {Counts} counts @param {Id} id @param {number} more */
function add(counts, id, more) {
  counts[id] = (counts[id] ?? 0) + more;
}
