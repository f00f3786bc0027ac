// Installs the service worker, and takes a new build when no game is on.

const LONGEST_SWAP = 5000;

/** @type {ServiceWorkerContainer | undefined} Plain HTTP has none. */
const workers = navigator.serviceWorker;

/**
 * Call this once the large files have come, so that it finds them in the browser's cache.
 * @param {() => void} done is called once everything works with no network
 */
export function install(done) {
  workers?.register("service-worker.js").then(() => workers.ready.then(done), console.warn);
}

/**
 * A new build otherwise waits until every tab of the old one has been closed. The browser swaps
 * them only while the old one is serving nothing, so load nothing until this has ended.
 */
export async function takeWaitingBuild() {
  const waiting = (await workers?.getRegistration(".").catch(console.warn))?.waiting;
  if (!waiting || !workers?.controller) return;
  workers.oncontrollerchange = () => location.reload();
  waiting.postMessage(null);
  await new Promise((goOn) => setTimeout(goOn, LONGEST_SWAP));
}
