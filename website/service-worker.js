// Keeps the host's latest build in a cache, and serves it with no network.
//
// This script is the same for every build, and build.json says what to keep. A build thus never
// waits for the browser to swap service workers, which one ill-timed request can put off for
// minutes. Other apps on the origin may empty the cache, so nothing is taken to be still in it.

const worker = /** @type {any} */ (globalThis);
const HOME = new URL(".", location.href).href;
const CACHE = `thirty-one ${HOME}`;
const LIST = "build.json";
const CLEARED = `<!doctype html><meta name="viewport" content="width=device-width">
  <title>Thirty-One</title><p role="alert">This browser has cleared its copy of Thirty-One, and
  there is no network. Reload once you are online.`;

class WrongFile extends Error {}

/** @returns {Promise<Build | undefined>} the build in the cache, if all of it is there */
async function keptBuild() {
  const cache = await caches.open(CACHE);
  const build = await (await cache.match(LIST))?.json();
  const kept = (await cache.keys()).map(pathOf);
  return build && Object.keys(build.hashes).every((path) => kept.includes(path))
    ? build
    : undefined;
}

/**
 * The list is stored last, so the build before goes on being served until this one is whole.
 * @returns {Promise<Build>}
 */
async function keepLatest() {
  const list = await fetch(LIST, { cache: "no-cache" });
  /** @type {Build} */
  const build = await list.json().catch(() => Promise.reject(new WrongFile(LIST)));
  if (build.page === (await keptBuild())?.page) return build;
  const cache = await caches.open(CACHE);
  await Promise.all(Object.keys(build.hashes).map((path) => keepFile(cache, build, path)));
  await Promise.allSettled(build.extras.map((path) => cache.add(path)));
  await cache.put(LIST, Response.json(build));
  return build;
}

/** @type {(cache: Cache, build: Build, path: string) => Promise<void>} */
async function keepFile(cache, build, path) {
  if (await cache.match(path)) return; // Its path is made from its contents.
  const response = await fetch(path, { cache: "no-cache" });
  const body = await response.arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  if (!build.hashes[path].includes(btoa(String.fromCharCode(...hash)))) throw new WrongFile(path);
  // A web worker obeys only the policy in its own headers, which a static host does not send.
  const headers = new Headers({ "content-security-policy": build.policy });
  headers.set("content-type", response.headers.get("content-type") ?? "");
  await cache.put(path, new Response(body, { headers }));
}

/** @param {Build[]} builds */
async function deleteAllBut(...builds) {
  const wanted = [LIST, ...builds.flatMap((it) => [...Object.keys(it.hashes), ...it.extras])];
  const cache = await caches.open(CACHE);
  for (const key of await cache.keys()) if (!wanted.includes(pathOf(key))) await cache.delete(key);
  // The first release had a cache for each build.
  for (const name of await caches.keys())
    if (name.startsWith(`${CACHE} `)) await caches.delete(name);
}

/** @returns {Promise<string>} why the game cannot be played offline, if it cannot */
async function check() {
  try {
    if (!(await keptBuild())) await keepLatest();
    return "";
  } catch (error) {
    if (error instanceof WrongFile) return `the host has altered or lost ${error.message}`;
    return error instanceof TypeError ? "the network failed" : "the browser has no room for it";
  }
}

/** @param {any} event */
async function servePage(event) {
  const html = (/** @type {string} */ text) =>
    new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } });
  const build = await keptBuild().catch(console.warn);
  if (!build) return fetch(event.request).catch(() => html(CLEARED));
  event.waitUntil(keepLatest().then((latest) => deleteAllBut(build, latest), console.warn));
  return html(build.page);
}

/** @param {Request} request */
async function serveFile(request) {
  return (await caches.match(request, { cacheName: CACHE }).catch(console.warn)) ?? fetch(request);
}

/** @param {Request} request */
function pathOf(request) {
  return request.url.split(/[?#]/)[0].replace(HOME, "");
}

// One that replaces another must be ready to play offline as soon as it takes over.
worker.oninstall = (/** @type {any} */ event) =>
  event.waitUntil(worker.registration.active && keepLatest());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onmessage = (/** @type {any} */ event) => {
  const [port] = event.ports;
  // With no port, it is the first release's page asking to be replaced.
  event.waitUntil(port ? check().then((why) => port.postMessage(why)) : worker.skipWaiting());
};
worker.onfetch = (/** @type {any} */ event) => {
  const isPage = ["", "index.html"].includes(pathOf(event.request));
  event.respondWith(isPage ? servePage(event) : serveFile(event.request));
};
