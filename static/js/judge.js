// The card picker. The cards live in this module alone, and the server does the ranking.

import { ask, encoded } from "./ask.js";

const judge = document.querySelector("#judge");
const all = (selector) => [...judge.querySelectorAll(selector)];
const deck = new Map(all("[data-card]").map((button) => [button.dataset.card, button]));
const holders = all("[data-hand]");
const why = judge.querySelector("#why");

let size = Number(judge.querySelector("[data-size][aria-pressed=true]").dataset.size);
let hands, filling;
let question = 0;

function clear() {
  hands = [[], []];
  filling = 0;
}

function pick(card) {
  const holder = hands.findIndex((hand) => hand.includes(card));
  if (holder >= 0) {
    hands[holder] = hands[holder].filter((held) => held !== card);
    filling = holder;
  } else if (hands[filling].length < size) {
    hands[filling].push(card);
    if (hands[filling].length === size) fillFirstGap();
  }
}

function fillFirstGap() {
  const gap = hands.findIndex((hand) => hand.length < size);
  if (gap >= 0) filling = gap;
}

function face(card) {
  const shown = document.createElement("span");
  if (card) {
    shown.className = deck.get(card).className;
    shown.append(...deck.get(card).cloneNode(true).childNodes);
  }
  return shown;
}

function paint({ names = [], winners = [] } = {}) {
  for (const button of all("[data-size]")) button.setAttribute("aria-pressed", Number(button.dataset.size) === size);
  for (const [card, button] of deck) button.setAttribute("aria-pressed", hands.flat().includes(card));
  judge.querySelector("#add-hand").disabled = hands.length === holders.length;
  holders.forEach((holder, at) => {
    const mark = winners.includes(at) ? `★ ${winners.length > 1 ? "Ties" : "Wins"} with ` : "";
    holder.hidden = at >= hands.length;
    holder.setAttribute("aria-pressed", at === filling && !names.length);
    holder.classList.toggle("winner", Boolean(mark));
    holder.querySelector("[data-verdict]").textContent = mark + (names[at] ?? "");
    holder.querySelector("[data-cards]").replaceChildren(...Array.from({ length: size }, (_, n) => face(hands[at]?.[n])));
  });
}

function askAbout(typed) {
  return ask(location.pathname, { method: "POST", body: encoded({ hand: typed, csrfmiddlewaretoken: judge.dataset.csrf }) });
}

async function decide() {
  const asked = ++question;
  const begun = hands.slice(0, Math.max(2, hands.map((hand) => hand.length > 0).lastIndexOf(true) + 1));
  paint();
  if (begun.some((hand) => hand.length < size)) {
    why.textContent = `Pick ${size} cards for each hand.`;
    return;
  }
  why.textContent = "Judging…";
  const reply = await askAbout(begun.map((hand) => hand.join(" ")));
  if (asked !== question) return;
  const verdict = reply?.status === 200 ? JSON.parse(reply.text) : { why: "The ledger did not answer. Tap a hand to ask again." };
  why.textContent = verdict.why;
  paint(verdict);
}

judge.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { card, hand, size: chosen } = button.dataset;
  if (card) pick(card);
  if (hand) filling = Number(hand);
  if (chosen) {
    size = Number(chosen);
    hands = hands.map((cards) => cards.slice(0, size));
    fillFirstGap();
  }
  if (button.id === "add-hand") filling = hands.push([]) - 1;
  if (button.id === "clear") clear();
  decide();
});

// Also on leaving, since a browser may keep the page for its back button.
const startAfresh = () => {
  clear();
  decide();
};
addEventListener("pagehide", startAfresh);
startAfresh();

// The server loads its rankings for its first verdict. Let that happen while the cards are picked.
askAbout(["7s 5h 4d 3c 2s", "8s 6h 4c 3d 2h"]);
