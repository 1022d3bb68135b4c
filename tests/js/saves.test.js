import assert from "node:assert/strict";
import { test } from "node:test";
import { availableReversals, currentPosition, saveForEntry, saveForReversal } from "../../static/js/table/saves.js";

const ids = ["1", "2", "3", "4"];
const rules = { ante: 1, tokens_to_win: 5, cap: null, last_yes_token: true, catch_up: false, short_handed: false };
const game = { number: 1, rules, dealer: "4", pot: 0, hands: 0, antes: {}, tokens: {}, nets: {}, isOver: false };
const table = { ring: ids, seated: ids, nets: { 1: 0, 2: 0, 3: 0, 4: 0 }, game, hand: null };
const night = {
  era: 0,
  names: { 1: "Ana", 2: "Ben", 3: "Cy", 4: "Di" },
  stages: [{ name: "2 cards high" }, { name: "5 cards low" }],
  position: { table, step: null, follows: 5, news: "" },
  undo: { reverses: "someone else's" },
  redo: null,
};
const DEAL = { type: "deal" };
const ANA = { type: "round", yes: ["1"] };

function pressed(...presses) {
  const held = [];
  for (const press of presses) {
    const now = currentPosition(night, held);
    held.push(
      press.type
        ? saveForEntry(night, now, press)
        : saveForReversal(night, now, press, availableReversals(night, held)[press]),
    );
  }
  return held;
}

test("each save names the play that it follows, and who is in the hand", () => {
  const [deal, round] = pressed(DEAL, ANA).map(({ body }) => body);
  assert.deepEqual([deal.follows, round.follows, round.hand], [5, deal.key, ids]);
});

test("undo and redo name the key that they reverse", () => {
  const [, round, undo, redo, again] = pressed(DEAL, ANA, "undo", "redo", "undo").map(({ body }) => body);
  assert.deepEqual([undo.reverses, redo.reverses, again.reverses], [round.key, undo.key, redo.key]);
});

test("a save after an undo follows what the undone one did, and leaves nothing to redo", () => {
  const held = pressed(DEAL, ANA, "undo", ANA);
  assert.equal(held[3].body.follows, held[0].body.key);
  assert.equal(availableReversals(night, held).redo, null);
});

test("undo reaches no further back than the held saves", () => {
  const held = pressed(DEAL, "undo");
  assert.equal(currentPosition(night, held).table.game.pot, 0);
  assert.equal(availableReversals(night, held).undo, null);
});

test("a save says in words what it was", () => {
  assert.equal(pressed(DEAL, ANA)[1].words, "Game 1, hand 1, 2 cards high: Ana said yes alone.");
});
