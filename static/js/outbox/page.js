// @ts-check
// The outbox on every page: it keeps sending, goes before anything else that is saved, and shows
// what was refused.

import { closestToTarget, createElement, query, queryAll, setText } from "../dom.js";
import { isSilent, news, troubleNow } from "./contact.js";
import { dismiss, held, refused, send } from "./outbox.js";
import { adoptSaves } from "./released.js";

const isTable = Boolean(document.querySelector("#table"));
let isInUse = false;
let wasTurnedBack = false;
let listed = "";

/** Whether something for this address has to wait. @param {string} address */
function isBehindASave(address) {
  const { pathname } = new URL(address, location.href);
  return held().some(({ url }) => isSilent() || pathname.startsWith(url.replace(/table\/$/, "")));
}

/** Send the outbox, and then go on if nothing is in the way. @param {string} address @param {() => void} goOn */
async function afterTheOutbox(address, goOn) {
  isInUse = true;
  await send();
  wasTurnedBack = isBehindASave(address);
  if (!wasTurnedBack) goOn();
  draw();
}

function draw() {
  const count = held().length;
  const note = query("#held");
  note.hidden = isTable || !count || !troubleNow();
  const saves = count === 1 ? "1 save from the table is" : `${count} saves from the table are`;
  const lead = wasTurnedBack ? "Not done yet. " : "";
  setText(note, note.hidden ? "" : `${lead}${saves} held on this device, to be sent first. ${troubleNow()}`);

  const turnedAway = refused();
  const keys = turnedAway.map(({ body }) => body.key).join();
  if (keys === listed) return;
  listed = keys;
  query("#refused").hidden = !keys;
  setText(query("#refused .reason"), [...new Set(turnedAway.map(({ refusal }) => refusal))].join(" "));
  query("#refused ol").replaceChildren(...turnedAway.map(({ words }) => createElement("li", "", words)));
}

let isResubmitting = false;
addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!held().length || isResubmitting || form.method !== "post") return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const button = event.submitter ?? queryAll("button", form)[0];
    afterTheOutbox(form.getAttribute("action") ?? "", () => {
      // Safari 15 has no requestSubmit.
      isResubmitting = true;
      button.classList.remove("resting");
      button.click();
      isResubmitting = false;
    });
  },
  true,
);

document.addEventListener("htmx:confirm", (event) => {
  const { path, issueRequest, triggeringEvent } = /** @type {CustomEvent} */ (event).detail;
  if (!held().length || !triggeringEvent) return;
  event.preventDefault();
  afterTheOutbox(path, () => issueRequest(true));
});

addEventListener("input", ({ isTrusted }) => {
  isInUse ||= isTrusted;
});

addEventListener("click", (event) => {
  if (closestToTarget(event, "#refused button")) dismiss();
  else if (closestToTarget(event, "a[href]")) isInUse = true; // A reload would call the link off.
});

async function keepSending() {
  if (!held().length) return;
  await send();
  // The figures on this page were drawn without those saves.
  if (!isTable && !isInUse && !held().length) location.replace(location.pathname + location.search);
}

adoptSaves();
news.addEventListener("change", draw);
addEventListener("online", keepSending);
setInterval(keepSending, 1000);
keepSending();
draw();
