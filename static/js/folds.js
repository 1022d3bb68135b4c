// @ts-check
// What is folded away opens for a link that leads into it, and for paper.
import { queryAll } from "./dom.js";

function openTarget() {
  const target = document.getElementById(location.hash.slice(1));
  target?.closest("details")?.setAttribute("open", "");
  target?.scrollIntoView({ block: "center" });
}

addEventListener("beforeprint", () => {
  const folded = queryAll("details:not([open])");
  for (const fold of folded) fold.setAttribute("open", "");
  const refold = () => {
    for (const fold of folded) fold.removeAttribute("open");
  };
  addEventListener("afterprint", refold, { once: true });
});
addEventListener("hashchange", openTarget);
addEventListener("load", openTarget);
