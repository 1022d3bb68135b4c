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
const keptRequests = async () => (await caches.open("table")).keys();

/** The path of the table that is kept, if one is. */
async function keptTablePath() {
  const table = (await keptRequests()).find((request) => !isStatic(request.url));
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

/** Draw the page that stands in for any other, in the ledger's own styles. @param {string} tablePath */
async function offlinePage(tablePath) {
  const kept = await keptRequests();
  const addressOf = (/** @type {string} */ file) => kept.find(({ url }) => url.endsWith(file))?.url ?? "";
  const html = `<!doctype html>
    <html lang="en">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Offline · Napalm Ledger</title>
    <link rel="stylesheet" href="${addressOf("/css/tokens.css")}">
    <link rel="stylesheet" href="${addressOf("/css/base.css")}">
    <link rel="stylesheet" href="${addressOf("/css/forms.css")}">
    <script src="${addressOf("/js/theme.js")}"></script>
    <body class="narrow">
    <header class="bar"><span class="brand">Napalm Ledger</span></header>
    <main>
      <section class="card stack">
        <h1>The ledger is offline</h1>
        <p>This page needs it, but the game can go on. What you record is sent when the ledger is back.</p>
        <a class="button primary large" href="${tablePath}">Back to the table</a>
      </section>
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
