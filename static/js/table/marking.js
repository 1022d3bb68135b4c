// @ts-check
// The marks on the seats for one round. Every tap is a toggle, and gives new marks.

/** @import { Id, Marks, Round, Table } from "./types.js" */

import { gameUnderWay } from "./forecast.js";

/** @type {Marks} */
export const UNMARKED = { picked: [], winners: [], isChallenge: false };

/** @param {Id[]} ids @param {Id} id */
const toggled = (ids, id) => (ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);

/** Drop whatever no longer has its showdown, its last to declare, or its place in the hand. @param {Marks} marks @param {Id[]} hand @returns {Marks} */
export function within(marks, hand) {
  const picked = marks.picked.filter((id) => hand.includes(id));
  return {
    picked,
    winners: picked.length > 1 ? marks.winners.filter((id) => picked.includes(id)) : [],
    isChallenge: marks.isChallenge && picked.includes(hand[hand.length - 1]),
  };
}

/** @param {Marks} marks @param {Id} id */
export const withSeat = (marks, id) => ({ ...marks, picked: toggled(marks.picked, id) });

/** @param {Marks} marks @param {Id} id */
export const withWinner = (marks, id) => ({ ...marks, winners: toggled(marks.winners, id) });

/** @param {Marks} marks */
export const withChallenge = (marks) => ({ ...marks, isChallenge: !marks.isChallenge });

/** @param {Round} round @returns {Marks} */
export const marksOf = ({ yes, challengers = [], winners = [] }) => ({
  picked: [...yes, ...challengers],
  winners,
  isChallenge: challengers.length > 0,
});

/** @param {Marks} marks @param {Id[]} hand @returns {Required<Round>} */
export function roundOf({ picked, winners, isChallenge }, hand) {
  const challengers = isChallenge ? picked.filter((id) => id !== hand.at(-1)) : [];
  return { type: "round", yes: picked.filter((id) => !challengers.includes(id)), challengers, winners };
}

/** Names the round that marks made now are for. Between hands, that is the next hand's first. @param {Table} table */
export function roundName(table) {
  const game = gameUnderWay(table);
  if (!game) return "";
  return `${game.number}-${table.hand ? (game.hands - 1) * 3 + table.hand.rounds : game.hands * 3}`;
}
