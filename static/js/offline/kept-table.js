// @ts-check
// Keeps a copy of the open night's table on this device, for service-worker.js to load while the
// ledger cannot be reached. Browsers allow that only in a secure context, such as https.

/** @import { Confirmation, ConfirmedNight } from "../table/types.js" */

import { CONFIRMATION_ITEM, put, read } from "../outbox/store.js";

const CACHE = "table";
/** The kept table's latest `Confirmation`, since the night inside the kept page goes stale. */
const KEPT_ITEM = "kept-table";

const canKeep = "serviceWorker" in navigator && "caches" in window;
let isKept = false;

/** Whether this page would load again without the ledger. */
export const survivesReload = () => isKept || Boolean(canKeep && navigator.serviceWorker.controller && readKept());

const readKept = () => /** @type {Confirmation | null} */ (read(KEPT_ITEM));
const isOpen = (/** @type {ConfirmedNight} */ night) => !night.position.table.isClosed && !night.isDeleted;

/**
 * Return the latest confirmed night that this device knows. A kept page holds an older one.
 * @param {string} url @param {ConfirmedNight} inPage
 */
export function latestKnownNight(url, inPage) {
  if (!canKeep) return inPage;
  let latest = inPage;
  for (const known of [readKept(), /** @type {Confirmation | null} */ (read(CONFIRMATION_ITEM))]) {
    if (known?.url === url && known.ledger.version > latest.version) latest = known.ledger;
  }
  return latest;
}

/**
 * Keep this table's page, if its night is open. It takes the place of any other night's.
 * @param {string} url @param {ConfirmedNight} night
 */
export async function keepTable(url, night) {
  if (!canKeep) return;
  if (!isOpen(night)) return followKeptNight(url, night);
  put(KEPT_ITEM, { url, ledger: night });
  try {
    await cacheTable(url);
    await navigator.serviceWorker.register("/service-worker.js");
    await navigator.serviceWorker.ready;
    isKept = true;
  } catch {
    // The ledger is offline, or storage is refused. Whatever was kept before stays.
  }
}

/**
 * Note what the ledger now says of a night. Once the kept one is closed or deleted, forget it.
 * @param {string} url @param {ConfirmedNight} night
 */
export function followKeptNight(url, night) {
  if (!canKeep || readKept()?.url !== url) return;
  if (isOpen(night)) put(KEPT_ITEM, { url, ledger: night });
  else forgetTable();
}

/** Ask the ledger about the kept table, from another page. Forget it if it is gone, or this device is signed out. */
export async function checkKeptTable() {
  const kept = canKeep ? readKept() : null;
  if (!kept) return;
  try {
    const response = await fetch(`${kept.url}state/?stamp=${kept.ledger.stamp}`);
    if (!response.headers.has("Napalm-Ledger")) return;
    if (response.redirected || response.status === 404) await forgetTable();
    else if (response.status === 200) followKeptNight(kept.url, await response.json());
  } catch {
    // Offline, which is what the copy is for.
  }
}

/** Remove the copy and the service worker. Held saves stay, since they are not in the books yet. */
async function forgetTable() {
  isKept = false;
  put(KEPT_ITEM, null);
  put(CONFIRMATION_ITEM, null);
  await caches.delete(CACHE);
  await (await navigator.serviceWorker.getRegistration())?.unregister();
}

/** Cache the static files and then the page, so that a cached page always has its files. @param {string} url */
async function cacheTable(url) {
  /** @type {{prefix: string, files: string[]}} */
  const { prefix, files } = await (await fetch("/static-files/")).json();
  const cache = await caches.open(CACHE);
  const cachedPaths = (await cache.keys()).map((request) => new URL(request.url).pathname);
  await cache.addAll(files.filter((path) => !cachedPaths.includes(path)));

  const page = await fetch(url, { redirect: "error" });
  const isOfTheseFiles = page.ok && (await page.clone().text()).includes(prefix);
  if (!isOfTheseFiles) throw new Error("The ledger went away, or was upgraded meanwhile.");
  await cache.put(url, page);

  const outdated = cachedPaths.filter((path) => path !== url && !files.includes(path));
  await Promise.all(outdated.map((path) => cache.delete(path, { ignoreVary: true })));
}
