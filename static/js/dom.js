// @ts-check
// Small helpers for finding and building elements.

/**
 * Find an element that the page is known to have.
 * @param {string} selector @param {ParentNode} [parent]
 */
export function query(selector, parent = document) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/** @param {string} selector @param {ParentNode} [parent] */
export function queryAll(selector, parent = document) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * Find the event's target, or its nearest ancestor, that matches the selector.
 * @param {Event} event @param {string} selector @returns {HTMLElement | null}
 */
export function closestToTarget({ target }, selector) {
  return target instanceof Element ? target.closest(selector) : null;
}

/**
 * Set an element's text, unless it is already that. Replacing text under a finger can lose the tap.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Build an element. Strings among its children stay text, and are never parsed as HTML.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children
 */
export function createElement(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** Copy the element inside a `<template>`. @param {string} selector */
export function cloneTemplate(selector) {
  const { content } = /** @type {HTMLTemplateElement} */ (query(selector));
  return /** @type {HTMLElement} */ (content.firstElementChild?.cloneNode(true));
}

/**
 * Give a list so many children, adding copies of a template or removing the last ones, and return them.
 * @param {HTMLElement} list @param {string} template @param {number} length
 */
export function fillWithCopies(list, template, length) {
  while (list.children.length > length) list.lastElementChild?.remove();
  while (list.children.length < length) list.append(cloneTemplate(template));
  return queryAll(":scope > *", list);
}
