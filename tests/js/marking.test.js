import assert from "node:assert/strict";
import { test } from "node:test";
import { roundOf, UNMARKED, withChallenge, within, withSeat, withWinner } from "../../static/js/table/marking.js";

const HAND = ["ana", "ben", "cy", "di"];
const seat = (id) => (marks) => withSeat(marks, id);
const won = (id) => (marks) => withWinner(marks, id);
const after = (...taps) =>
  roundOf(
    taps.reduce((marks, tap) => within(tap(marks), HAND), UNMARKED),
    HAND,
  );

test("a crown does not outlive its showdown", () => {
  const { yes, winners } = after(seat("ana"), seat("ben"), won("ana"), seat("ben"), seat("cy"));
  assert.deepEqual([yes, winners], [["ana", "cy"], []]);
});

test("seats tapped after the challenge are challengers", () => {
  const { yes, challengers } = after(seat("di"), withChallenge, seat("ben"));
  assert.deepEqual([yes, challengers], [["di"], ["ben"]]);
});

test("a challenge does not outlive the yes that it challenged", () => {
  const { yes, challengers } = after(seat("di"), withChallenge, seat("ben"), seat("di"), seat("di"));
  assert.deepEqual([yes, challengers], [["ben", "di"], []]);
});

test("someone who leaves the hand takes their marks along", () => {
  const marks = { picked: ["ana", "ben"], winners: ["ben"], isChallenge: false };
  assert.deepEqual(within(marks, ["ana", "cy"]), { picked: ["ana"], winners: [], isChallenge: false });
});
