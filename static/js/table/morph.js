/**
 * Apply to a live node the difference between two of the server's drawings of it.
 * Replacing a button while a finger is on it would lose the tap.
 */
export function morph(node, before, after) {
  if (before.isEqualNode(after)) return;
  if (before.nodeName !== after.nodeName || before.id !== after.id) {
    node.replaceWith(after.cloneNode(true));
  } else if (node.nodeType === Node.ELEMENT_NODE) {
    morphAttributes(node, before, after);
    morphChildren(node, [...before.childNodes], [...after.childNodes]);
  } else {
    node.data = after.data;
  }
}

function morphAttributes(node, before, after) {
  for (const name of before.getAttributeNames()) {
    if (!after.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of after.attributes) {
    if (value !== before.getAttribute(name)) node.setAttribute(name, value);
  }
}

function morphChildren(node, before, after) {
  const shared = Math.min(before.length, after.length);
  [...node.childNodes].forEach((child, at) => (at < shared ? morph(child, before[at], after[at]) : child.remove()));
  node.append(...after.slice(shared).map((child) => child.cloneNode(true)));
}
