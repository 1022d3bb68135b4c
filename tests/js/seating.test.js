import assert from "node:assert/strict";
import { test } from "node:test";
import { Seating } from "../../static/js/setup/seating.js";

const fourWith = (/** @type {string} */ dealer) => new Seating(["Ana", "Ben", "Cy", "Di"], dealer);

test("when the dealer is unseated, the next player clockwise deals", () => {
  const seating = fourWith("Cy");
  seating.unseat("Cy");
  assert.equal(seating.dealer, "Di");
  seating.unseat("Di");
  assert.equal(seating.dealer, "Ana");
});

test("someone unseated by mistake gets their seat and their deal back", () => {
  const seating = fourWith("Ben");
  seating.unseat("Ben");
  seating.seat("Ben");
  assert.deepEqual([seating.names, seating.dealer], [["Ana", "Ben", "Cy", "Di"], "Ben"]);
});

test("a swap leaves the deal with its player", () => {
  const seating = fourWith("Ana");
  seating.swap("Ana", "Cy");
  assert.deepEqual([seating.names, seating.dealer], [["Cy", "Ben", "Ana", "Di"], "Ana"]);
});
