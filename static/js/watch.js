// htmx does the polling. This says when it fails, and reads the news aloud.

const SILENCE = 3000;
const lost = document.querySelector("#lost");
let heard = Date.now();

document.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
  if (xhr.status === 404) location.reload(); // The link was revoked.
  if (xhr.status >= 300) return;
  heard = Date.now();
  lost.hidden = true;
});

document.addEventListener("htmx:afterSwap", () => {
  document.querySelector("#announcer").textContent = document.querySelector("#news").textContent;
});

document.addEventListener("visibilitychange", () => document.body.dispatchEvent(new Event("wake")));
setInterval(() => (lost.hidden = Date.now() - heard < SILENCE), 500);
