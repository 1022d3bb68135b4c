// @ts-check
// Reads and writes localStorage, which a browser may refuse at any time.
// Each save has an item of its own, so that two tabs never write over each other.

/** @import { Save } from "../table/types.js" */

export const SAVE_ITEM_PREFIX = "save:";
/** The latest `Confirmation`, for the other tabs. */
export const CONFIRMATION_ITEM = "confirmed-table";

/** Saves that the browser would not store, by item. They last as long as this page. @type {Map<string, Save>} */
const unstoredSaves = new Map();

export const hasUnstoredSaves = () => unstoredSaves.size > 0;

/** @param {Save} save */
const itemOf = (save) => SAVE_ITEM_PREFIX + save.body.key;

/** Every save on this device, oldest first. @returns {Save[]} */
export function loadSaves() {
  const savesByItem = new Map(unstoredSaves);
  for (const item of itemsStartingWith(SAVE_ITEM_PREFIX)) {
    const save = /** @type {Save | null} */ (read(item));
    if (save && !savesByItem.has(item)) savesByItem.set(item, save);
  }
  return [...savesByItem.values()].sort((a, b) => a.order - b.order);
}

/** Store a save or, if the browser refuses, keep it in memory. @param {Save} save */
export function storeSave(save) {
  const isStored = put(itemOf(save), save);
  if (isStored) unstoredSaves.delete(itemOf(save));
  else unstoredSaves.set(itemOf(save), save);
}

/** @param {Save} save */
export function deleteSave(save) {
  unstoredSaves.delete(itemOf(save));
  put(itemOf(save), null);
}

/** The names of the items that have this prefix. @param {string} prefix */
export function itemsStartingWith(prefix) {
  try {
    return Object.keys(localStorage).filter((item) => item.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Parse an item's JSON. @param {string} item @returns {unknown} Null if it is missing or unreadable. */
export function read(item) {
  try {
    return JSON.parse(localStorage.getItem(item) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Store a value as JSON. Null removes the item.
 * @param {string} item @param {unknown} value @returns {boolean} Whether the browser allowed it.
 */
export function put(item, value) {
  try {
    if (value === null) localStorage.removeItem(item);
    else localStorage.setItem(item, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
