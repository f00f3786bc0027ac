// Serves one whole build with no network. The builder defines BUILD above this line.

const worker = /** @type {any} */ (globalThis);
const HOME = new URL(".", location.href).href;
const CACHES = `thirty-one ${HOME} `;
const CACHE = CACHES + BUILD.version;

/** @param {string} path */
const keyOf = (path) => `${HOME}${path}?${BUILD.hashes[path]}`;

/** If a file is missing or has another hash this fails, and the browser keeps the last build. */
async function install() {
  const cache = await caches.open(CACHE);
  const fetching = Object.entries(BUILD.hashes).map(async ([path, integrity]) => {
    const unchanged = await caches.match(keyOf(path));
    const response = unchanged ?? (await fetch(path, { integrity, cache: "no-cache" }));
    await cache.put(keyOf(path), response);
  });
  await Promise.all(fetching);
}

/** Caches are listed oldest first, and a later one may be a newer build's that is on its way. */
async function activate() {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHES));
  await Promise.all(names.slice(0, names.indexOf(CACHE)).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function respond(path, request) {
  const response = (await caches.match(keyOf(path))) ?? (await fetch(request));
  if (request.destination !== "worker") return response;
  // A worker obeys only the policy in its own headers, which a static host does not send.
  const headers = { "content-type": "text/javascript", "content-security-policy": BUILD.policy };
  return new Response(response.body, { status: response.status, headers });
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onmessage = () => worker.skipWaiting();
worker.onfetch = (/** @type {any} */ event) => {
  const path = event.request.url.split(/[?#]/)[0].replace(HOME, "");
  if (path === "" || path === "index.html") {
    event.respondWith(new Response(BUILD.page, { headers: { "content-type": "text/html" } }));
  } else if (path in BUILD.hashes) event.respondWith(respond(path, event.request));
};
