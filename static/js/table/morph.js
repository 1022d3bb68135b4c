// Replacing a button while a finger is on it would lose the tap, so the table is patched in place.

const OWNED_BY_SCRIPT = ["disabled", "hidden", "aria-pressed"];

export function morph(node, model) {
  if (node.isEqualNode(model)) return;
  if (node.nodeName !== model.nodeName || node.id !== model.id) {
    node.replaceWith(model);
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = model.data;
  } else if (!(node.hasAttribute("data-keep") && model.hasAttribute("data-keep"))) {
    copyAttributes(node, model);
    const children = [...node.childNodes];
    const wanted = [...model.childNodes];
    wanted.forEach((child, at) => (children[at] ? morph(children[at], child) : node.append(child)));
    for (const extra of children.slice(wanted.length)) extra.remove();
  }
}

function copyAttributes(node, model) {
  for (const name of [...node.getAttributeNames(), ...model.getAttributeNames()]) {
    const value = model.getAttribute(name);
    if (OWNED_BY_SCRIPT.includes(name) || value === node.getAttribute(name)) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}
