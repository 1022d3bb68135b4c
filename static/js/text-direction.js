// @ts-check
// Keeps a sentence in its order around a name that is written right to left. A browser would draw
// the amount in "Ben pays שרה $3.75" before the name. This works on the page's text, since
// sentences are put together in templates, in Python and in other scripts.

const LEFT_TO_RIGHT_MARK = "\u200e";
/** Embeddings, overrides and isolates. One in a name would reorder all that follows it. */
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
/** Unicode's blocks for Hebrew, Arabic and the other right-to-left scripts, and their own mark. */
const LETTER = "[\\u0590-\\u08ff\\u200f\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}]";
const RIGHT_TO_LEFT_WORDS = new RegExp(`(${LETTER}(?:[ '".\\u200c-]*${LETTER})*)${LEFT_TO_RIGHT_MARK}?`, "gu");
/** Text that is sent back or run, or that sets its own direction, as a note does. */
const LEFT_ALONE = "script, textarea:not([readonly]), option:not([value]), [dir]";

/** End each run of right-to-left words with a mark that restores the sentence's direction. @param {string} text */
function withRunsEnded(text) {
  return text.replace(DIRECTION_CONTROLS, "").replace(RIGHT_TO_LEFT_WORDS, `$1${LEFT_TO_RIGHT_MARK}`);
}

/** @param {Node} node */
function fixDirection(node) {
  for (const child of node.childNodes) fixDirection(child);
  if (!(node instanceof Text)) return;
  const fixed = withRunsEnded(node.data);
  if (fixed !== node.data && !node.parentElement?.closest(LEFT_ALONE)) node.data = fixed;
}

fixDirection(document.body);
new MutationObserver((changes) => {
  for (const change of changes) change.addedNodes.forEach(fixDirection);
}).observe(document.body, { childList: true, subtree: true });
