// @ts-check
// Loads the open night's table when the ledger cannot be reached. It stores nothing itself:
// kept-table.js fills the cache. Saves never pass through here, since they travel by the outbox.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** How long to wait for the table or the home page. A sleeping laptop never answers. */
const PATIENCE_MS = 4000;
/** The ledger sends this with every page, and a proxy in front of it does not. */
const LEDGER_HEADER = "Napalm-Ledger";

const isStatic = (/** @type {string} */ url) => new URL(url).pathname.startsWith("/static/");
const fromCache = (/** @type {string} */ url) => caches.match(url, { ignoreVary: true, ignoreSearch: true });

/** The path of the table that is kept, if one is. */
async function keptTablePath() {
  const kept = await (await caches.open("table")).keys();
  const table = kept.find((request) => !isStatic(request.url));
  return table ? new URL(table.url).pathname : null;
}

/**
 * Fetch a page, or return null if there is no answer, or only a proxy's error.
 * @param {Request} request
 */
async function fromLedger(request) {
  try {
    const response = await fetch(request);
    const isError = response.status === 404 || response.status >= 500;
    return isError && !response.headers.has(LEDGER_HEADER) ? null : response;
  } catch {
    return null;
  }
}

/** Ask the ledger for a page, and fall back on the kept table. @param {Request} request */
async function loadPage(request) {
  const tablePath = await keptTablePath();
  if (!tablePath) return fetch(request);

  const { pathname } = new URL(request.url);
  if (pathname !== tablePath && pathname !== "/") return (await fromLedger(request)) ?? offlinePage(tablePath);

  /** @type {Promise<null>} */
  const timeUp = new Promise((resolve) => setTimeout(() => resolve(null), PATIENCE_MS));
  const response = await Promise.race([fromLedger(request), timeUp]);
  if (response) return response;
  if (pathname === "/") return Response.redirect(tablePath); // The home-screen icon opens "/".
  return (await fromCache(request.url)) ?? Response.error();
}

/** A static file's address changes with its content, so a kept copy is never stale. @param {Request} request */
async function loadStaticFile(request) {
  return (await fromCache(request.url)) ?? fetch(request);
}

/** @param {string} tablePath */
function offlinePage(tablePath) {
  const html = `<!doctype html>
    <html lang="en">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <title>Offline · Napalm Ledger</title>
    <main style="font: 1.25rem/1.5 system-ui, sans-serif; max-width: 30rem; margin: 15vh auto; padding: 1rem">
      <h1>The ledger is offline</h1>
      <p>This page needs it, but the game can go on. What you record is sent when the ledger is back.</p>
      <p><a href="${tablePath}" style="display: inline-block; padding: 1rem 1.5rem; border-radius: 0.75rem;
        background: #ff7a3d; color: #111614; font-weight: bold; text-decoration: none">Back to the table</a></p>
    </main>`;
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(loadPage(request));
  else if (isStatic(request.url)) event.respondWith(loadStaticFile(request));
});
