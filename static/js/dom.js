// @ts-check
// The few things that every script does to a page.

/** An element that the page is known to have. @param {string} selector @param {ParentNode} [within] */
export const one = (selector, within = document) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** The nearest of these round an event's target. @param {Event} event @param {string} selector */
export const tapped = ({ target }, selector) =>
  target instanceof Element ? /** @type {HTMLElement | null} */ (target.closest(selector)) : null;

/** Text that is already there is left alone, and so is a finger that is on it. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Strings among the children stay text. @param {string} tag @param {string} className @param {(Node | string)[]} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className ? { className } : {});
  element.append(...children);
  return element;
}

/** A copy of what a template holds. @param {string} selector */
export function copyOf(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (one(selector));
  return /** @type {HTMLElement} */ (content.firstElementChild?.cloneNode(true));
}
