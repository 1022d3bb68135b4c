// @ts-check
// The judge's page. The server draws the hands; this sends it each tap, and updates the deck.
import { query, queryAll, setText } from "./dom.js";

const judge = query("#judge");

// By the time that a queued tap is sent, htmx knows only the latest button.
judge.addEventListener("htmx:configRequest", (event) => {
  const { parameters, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  parameters.tap = triggeringEvent.submitter.value;
});

judge.addEventListener("htmx:afterSwap", () => {
  const picked = queryAll("#hands .playing-card").map((card) => card.getAttribute("value"));
  for (const card of queryAll("[data-card]")) {
    const isPicked = picked.includes(card.dataset.card ?? "");
    card.setAttribute("aria-pressed", String(isPicked));
  }
  query("#add-hand").toggleAttribute("disabled", query("#hands").dataset.hasRoom === "no");
  setText(query("#announcer"), query("#why").textContent ?? "");
});

// A browser may keep the page for its back button, and the cards must not stay on it.
addEventListener("pagehide", () => query("#picked").replaceChildren());
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) location.reload();
});

// The server loads its rankings for its first verdict. Let that happen while the cards are picked.
const warmUp = new FormData(/** @type {HTMLFormElement} */ (judge));
warmUp.set("state", "5|0|7s 5h 4d 3c 2s|8s 6h 4c 3d 2h");
fetch(location.pathname, { method: "POST", body: warmUp }).catch(() => {});
