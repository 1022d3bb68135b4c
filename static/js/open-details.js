// @ts-check
// Opens a closed <details> when a link leads into it, and opens them all for printing.
import { queryAll } from "./dom.js";

function openLinkTarget() {
  const target = document.getElementById(location.hash.slice(1));
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView({ block: "center" });
}

addEventListener("beforeprint", () => {
  const closed = queryAll("details:not([open])");
  for (const details of closed) details.setAttribute("open", "");
  const closeAgain = () => {
    for (const details of closed) details.removeAttribute("open");
  };
  addEventListener("afterprint", closeAgain, { once: true });
});
addEventListener("hashchange", openLinkTarget);
addEventListener("load", openLinkTarget);
