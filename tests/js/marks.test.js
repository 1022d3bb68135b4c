import assert from "node:assert/strict";
import { test } from "node:test";
import {
  roundFromMarks,
  toggleChallenge,
  toggleSeat,
  toggleWinner,
  UNMARKED,
  validMarks,
} from "../../static/js/table/marks.js";

const HAND = ["ana", "ben", "cy", "di"];
const seat = (id) => (marks) => toggleSeat(marks, id);
const won = (id) => (marks) => toggleWinner(marks, id);
const after = (...taps) =>
  roundFromMarks(
    taps.reduce((marks, tap) => validMarks(tap(marks), HAND), UNMARKED),
    HAND,
  );

test("a crown does not outlive its showdown", () => {
  const { yes, winners } = after(seat("ana"), seat("ben"), won("ana"), seat("ben"), seat("cy"));
  assert.deepEqual([yes, winners], [["ana", "cy"], []]);
});

test("seats tapped after the challenge are challengers", () => {
  const { yes, challengers } = after(seat("di"), toggleChallenge, seat("ben"));
  assert.deepEqual([yes, challengers], [["di"], ["ben"]]);
});

test("a challenge does not outlive the yes that it challenged", () => {
  const { yes, challengers } = after(seat("di"), toggleChallenge, seat("ben"), seat("di"), seat("di"));
  assert.deepEqual([yes, challengers], [["ben", "di"], []]);
});

test("someone who leaves the hand takes their marks along", () => {
  const marks = { picked: ["ana", "ben"], winners: ["ben"], isChallenge: false };
  assert.deepEqual(validMarks(marks, ["ana", "cy"]), { picked: ["ana"], winners: [], isChallenge: false });
});
