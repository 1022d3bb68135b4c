// @ts-check
// One moment of a past night, on the felt.

/** @import { Scene, Wording } from "./types.js" */

import { all, one } from "../dom.js";
import { drawAnnouncement, drawEnding, drawGame, drawSeats } from "./felt.js";
import { fit } from "./fit.js";
import { gameUnderWay } from "./forecast.js";
import { announce } from "./wording.js";

/** @type {Wording & {position: Scene}} */
const night = JSON.parse(one("#night-data").textContent ?? "");
const { table, step } = night.position;

drawSeats(night, night.position, step?.entry.type === "round" ? step.entry : { type: "round", yes: [] });
drawGame(night, table);
if (gameUnderWay(table)) drawAnnouncement(one("#outcome"), step && announce(night, table, step));
else drawEnding(one("#outcome"), night, table);
for (const button of all(".felt button")) button.toggleAttribute("disabled", true);

const refit = () => fit(one(".say"));
addEventListener("resize", refit);
addEventListener("load", refit); // In WebKit, the style sheets may only now be there.
refit();
