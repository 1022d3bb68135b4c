// @ts-check
// Plays the entries of the main button and of Match the table, without waiting for the ledger.
// This is the one copy of the engine's rules, and tests/web/test_forecast.py plays seeded
// games through both.

/** @import { Entry, Game, Id, MatchEntry, Payment, PerPlayer, Round, Rules } from "./types.js" */
/** @import { SkipAhead, StartGame, Step, Table } from "./types.js" */

const STAGES = 3;
export const MOST_SKIPPED_DEALS = 99;

/** @param {Table} table */
export const gameUnderWay = ({ game }) => (game && !game.isOver ? game : null);

/** What one loser pays one winner. @param {Game} game */
export const stakeOf = ({ pot, rules }) => Math.min(pot, rules.cap ?? pot);

/** Whether the next token wins a player the pot. Nobody is singled out if one token does. @param {Table} table @param {Id} id */
export function needsOneMore(table, id) {
  const game = gameUnderWay(table);
  if (!game || game.rules.tokens_to_win === 1) return false;
  return game.tokens[id] === game.rules.tokens_to_win - 1;
}

/** @param {Step} step @returns {Payment[]} */
export const paymentsOf = (step) => step.payments.map(([payer, payee, chips]) => ({ payer, payee, chips }));

/** The seated players, from the left of this player's place. @param {Table} table @param {Id} player */
function clockwiseFrom({ ring, seated }, player) {
  const left = ring.indexOf(player) + 1;
  return [...ring.slice(left), ...ring.slice(0, left)].filter((id) => seated.includes(id));
}

/** Who dealt this hand or, between hands, is to deal. @param {Table} table */
export function dealerOf(table) {
  const { game, hand, seated } = table;
  if (!game) return seated[0];
  if (hand) return game.dealer;
  const isFirstDeal = game.hands === 0;
  if (isFirstDeal && seated.includes(game.dealer)) return game.dealer;
  return clockwiseFrom(table, game.dealer)[0];
}

/** Those in this hand or, between hands, in the next, in the order they declare. @param {Table} table */
export function playersInHand(table) {
  if (table.hand) return table.hand.players;
  return gameUnderWay(table) ? clockwiseFrom(table, dealerOf(table)) : [];
}

/** Why the main button cannot be pressed, whatever is marked, or "" if it can. @param {Table} table */
export function whyBlocked(table) {
  const { game, seated } = table;
  if (table.isClosed) return "The night is closed.";
  if (gameUnderWay(table)) return seated.length < 2 ? "A hand needs two or more players seated." : "";
  const fewest = game?.rules.short_handed ? 2 : 4;
  return seated.length < fewest ? `A game needs ${fewest} or more players seated, not ${seated.length}.` : "";
}

/**
 * The entry that the main button would record.
 * @param {Table} table @param {Round} marked @param {Rules} usualRules @returns {Entry}
 */
export function nextEntry(table, marked, usualRules) {
  if (table.hand) return marked;
  if (gameUnderWay(table)) return { type: "deal" };
  return nextGame(table, usualRules);
}

/** The start of a game like the last. @param {Table} table @param {Rules} usualRules @returns {StartGame} */
export function nextGame(table, usualRules) {
  return { type: "start_game", dealer: dealerOf(table), rules: table.game?.rules ?? usualRules };
}

/**
 * Play an entry of the main button's on a copy of the table.
 * @param {Table} before @param {Entry} entry @returns {{table: Table, step: Step}}
 */
export function applyEntry(before, entry) {
  const table = structuredClone(before);
  /** @type {Step} */
  const step = { entry, antes: {}, payments: [], token: null, payout: 0 };
  if (entry.type === "start_game") {
    startGame(table, entry);
  } else if (table.game) {
    if (entry.type === "deal") step.antes = deal(table, table.game);
    else applyRound(table, table.game, entry, step);
  }
  return { table, step };
}

/** Play an entry of Match the table's on a copy of the table. @param {Table} before @param {MatchEntry} entry */
export function applyMatchEntry(before, entry) {
  const table = structuredClone(before);
  if (entry.type === "start_game") {
    startGame(table, entry);
  } else if (entry.type === "transfer") {
    addTo(table.nets, entry.from, -entry.chips);
    addTo(table.nets, entry.to, entry.chips);
  } else if (table.game) {
    skipAhead(table, table.game, entry);
  }
  return table;
}

/** @param {Table} table @param {StartGame} entry */
function startGame(table, { rules, dealer }) {
  const blank = { pot: 0, hands: 0, antes: {}, tokens: {}, nets: {}, isOver: false, winner: null };
  table.game = { number: (table.game?.number ?? 0) + 1, rules, dealer, ...blank };
}

/** Start the next hand, and return what each player anted. @param {Table} table @param {Game} game */
function deal(table, game) {
  const players = playersInHand(table);
  const mostPaid = Math.max(0, ...Object.values(game.antes));
  /** @type {PerPlayer} */
  const antes = {};
  for (const id of players) {
    const catchUp = game.rules.catch_up ? mostPaid - (game.antes[id] ?? 0) : 0;
    antes[id] = game.rules.ante + catchUp;
    game.pot += antes[id];
    addTo(game.antes, id, antes[id]);
    addToNet(table, game, id, -antes[id]);
  }
  game.dealer = players[players.length - 1];
  game.hands += 1;
  table.hand = { players, rounds: 0 };
  return antes;
}

/** Count the rounds of a game so far, as if every finished hand had had all of them. @param {Table} table */
export function roundsBehind({ game, hand }) {
  const roundsToCome = hand ? STAGES - hand.rounds : 0;
  return (game?.hands ?? 0) * STAGES - roundsToCome;
}

/** @param {Table} table @param {Game} game @param {SkipAhead} entry */
function skipAhead(table, game, { deals = 0, stage, tokens = {} }) {
  const roundsBefore = roundsBehind(table);
  for (let dealt = 0; dealt < deals; dealt++) {
    table.hand = null;
    deal(table, game);
  }
  table.hand = stage && table.hand ? { players: table.hand.players, rounds: stage - 1 } : null;
  if (roundsBehind(table) > roundsBefore) {
    // Any of those rounds may have been a showdown.
    const uncounted = [...(table.uncounted ?? []), ...table.seated];
    table.uncounted = table.ring.filter((id) => uncounted.includes(id));
  }
  Object.assign(game.tokens, tokens);
  const winner = Object.keys(tokens).find((id) => tokens[id] === game.rules.tokens_to_win);
  if (winner) awardPot(table, game, winner);
}

/** @param {Table} table @param {Game} game @param {Round} round @param {Step} step */
function applyRound(table, game, { yes, challengers = [], winners = [] }, step) {
  const { players = [], rounds = 0 } = table.hand ?? {};
  const isLastStage = rounds + 1 >= STAGES;
  table.hand = isLastStage ? null : { players, rounds: rounds + 1 };

  const yeses = [...yes, ...challengers];
  if (yeses.length === 1) {
    const [loneYes] = yeses;
    const isLastToDeclare = loneYes === players.at(-1);
    if (!isLastToDeclare || game.rules.last_yes_token) awardToken(table, game, loneYes, step);
    return;
  }
  const losers = yeses.filter((id) => !winners.includes(id));
  const stake = stakeOf(game);
  for (const loser of losers) {
    for (const winner of winners) {
      step.payments.push([loser, winner, stake]);
      addToNet(table, game, loser, -stake);
      addToNet(table, game, winner, stake);
    }
  }
}

/**
 * Give a player a token, and the pot too if that token reaches the target.
 * @param {Table} table @param {Game} game @param {Id} id @param {Step} step
 */
function awardToken(table, game, id, step) {
  step.token = id;
  addTo(game.tokens, id, 1);
  if (game.tokens[id] < game.rules.tokens_to_win) return;
  step.payout = game.pot;
  awardPot(table, game, id);
}

/** @param {Table} table @param {Game} game @param {Id} id */
function awardPot(table, game, id) {
  addToNet(table, game, id, game.pot);
  game.isOver = true;
  game.winner = id;
  table.hand = null;
}

/** @param {Table} table @param {Game} game @param {Id} id @param {number} chips */
function addToNet(table, game, id, chips) {
  addTo(table.nets, id, chips);
  addTo(game.nets, id, chips);
}

/** @param {PerPlayer} totals @param {Id} id @param {number} amount */
function addTo(totals, id, amount) {
  totals[id] = (totals[id] ?? 0) + amount;
}
