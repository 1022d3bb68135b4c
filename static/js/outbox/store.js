// @ts-check
// Where saves are held. Each has an item of its own, so that two tabs never write over each other.

/** @import { Save } from "../table/types.js" */

const PREFIX = "save:";

/** What the browser would not store. It lasts as long as this page. @type {Map<string, Save>} */
const unstored = new Map();

export const isFragile = () => unstored.size > 0;

/** @param {string} prefix @param {string} [suffix] @returns {[string, any][]} */
export function itemsLike(prefix, suffix = "") {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix) && key.endsWith(suffix));
    return keys.flatMap((key) => {
      const value = read(key);
      return value ? [[key, value]] : [];
    });
  } catch {
    return [];
  }
}

/** In the order they were made. @returns {Save[]} */
export function stored() {
  const saves = new Map([...itemsLike(PREFIX), ...unstored]);
  return [...saves.values()].sort((one, other) => one.order - other.order);
}

/** @param {Save} save */
export function keep(save) {
  const key = PREFIX + save.body.key;
  if (put(key, save)) unstored.delete(key);
  else unstored.set(key, save);
}

/** @param {Save} save */
export function drop(save) {
  unstored.delete(PREFIX + save.body.key);
  put(PREFIX + save.body.key, null);
}

/** @param {string} key */
export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Null removes the item. It says whether the browser allowed it. @param {string} key @param {unknown} value */
export function put(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
