// Keeps one whole version of the game for playing offline. The page comes from the network whenever that answers,
// so a new version shows at the next visit, and brings a new copy of this file that then replaces the old cache.

const FOLDER = "@FOLDER@";
const FILES = ["./", "manifest.webmanifest", ..."@FILES@".split(" ").map((name) => `${FOLDER}/${name}`)];
/** In milliseconds. A network that is slower than this counts as none. */
const PATIENCE = 3000;

/** The DOM's types lack a service worker's. @type {any} */
const scope = self;
/** One host may have the game in several folders. */
const PREFIX = `crazy-marbles ${scope.registration.scope} `;
const CACHE = PREFIX + FOLDER;

async function install() {
  const cache = await caches.open(CACHE);
  // The browser's own cache may hold the last version's page.
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.startsWith(FOLDER) ? "default" : "reload" })));
  await scope.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** @param {Request} request */
async function page(request) {
  const kept = await caches.match("./", { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const answer = fresh.then((response) => (response.ok || response.type === "opaqueredirect" ? response : kept), () => kept);
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { cacheName: CACHE })) ?? fetch(request);
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
scope.onfetch = (/** @type {any} */ event) => {
  const path = event.request.url.split(/[?#]/)[0];
  if (event.request.method !== "GET" || !path.startsWith(scope.registration.scope)) return;
  const isPage = ["", "index.html"].includes(path.slice(scope.registration.scope.length));
  event.respondWith(isPage ? page(event.request) : file(event.request));
};
