// Keeps a whole copy of the page, so that it opens with no network. A new version takes over only once
// it has every file, and an old version's files stay for as long as a tab may ask for them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// The build fills these two in.
const FOLDER = "page/VERSION/";
const FILES = ["FILES"];
/** An export changes this. So if a server later takes over its address, the browser sees an update. */
const KIND = "served";

/** Other copies of the page, and other pages, can share this origin's caches. */
const CACHE_PREFIX = `minoduel ${scope} `;
const CACHE = CACHE_PREFIX + FOLDER;
/** How long a game's server may take over the page before the copy is used. */
const PATIENCE_MS = 4000;
const isExported = String(KIND) === "exported";

/**
 * Some hosts answer with a page of their own for a file that they lack, and a cache on the way may
 * still have the page of another version.
 * @param {string} path
 * @param {boolean} isPage
 * @returns {Promise<[string, Response]>} The address to keep it under, and all of it.
 */
async function download(path, isPage) {
  const response = await fetch(path, { cache: isPage ? "no-cache" : "default" });
  const body = await response.blob();
  const isRight = isPage ? (await body.text()).includes(FOLDER) : !body.type.includes("html");
  if (!response.ok || !isRight) throw new Error(`${path} is not there yet`);
  return [isPage ? scope : path, new Response(body, { headers: response.headers })];
}

async function install() {
  const page = download(isExported ? "index.html" : scope, true);
  const files = await Promise.all([page, ...FILES.map((path) => download(FOLDER + path, false))]);
  // Caches are listed in the order in which they were made, and this one must be the last.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([address, response]) => cache.put(address, response)));
  await worker.skipWaiting();
}

async function forgetOldVersions() {
  if ((await worker.clients.matchAll()).length > 0) return;
  const own = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(own.slice(0, Math.max(0, own.indexOf(CACHE))).map((it) => caches.delete(it)));
}

/**
 * An exported page opens from the copy, which is known to be whole. A server's page has to be of the
 * server's version, so there the copy is only for when the server does not answer.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function page(request) {
  await forgetOldVersions();
  const copy = await caches.match(scope, { cacheName: CACHE, ignoreVary: true });
  if (!copy || isExported) return copy ?? fetch(request);
  const fresh = fetch(request).then((response) => (response.status < 500 ? response : copy));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, copy));
  return Promise.race([fresh.catch(() => copy), late]);
}

/**
 * Its address has its version in it, so any copy is the right one.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function file(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", ({ source }) => source?.postMessage(FOLDER.split("/")[1]));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (!request.url.startsWith(scope) || request.method !== "GET") return;
  const path = (origin + pathname).slice(scope.length);
  if (["", "index.html"].includes(path) && request.mode === "navigate")
    event.respondWith(page(request));
  else if (/^page\/\w+\//.test(path)) event.respondWith(file(request));
});
