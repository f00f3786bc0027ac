// Installs the service worker, and asks it whether the game can be played with no network.

/**
 * It first fetches whatever is missing. Call this once the large files have come, so that it finds
 * them in the browser's cache.
 * @returns {Promise<string>} the reason, if the game cannot be played offline
 */
export async function checkOffline() {
  if (!isSecureContext) return "it needs an address that begins with https";
  try {
    const { installing, waiting, active } =
      await navigator.serviceWorker.register("service-worker.js");
    const { port1, port2 } = new MessageChannel();
    (installing ?? waiting ?? active)?.postMessage(null, [port2]);
    return new Promise((resolve) => {
      port1.onmessage = ({ data }) => resolve(data);
    });
  } catch {
    return "the browser does not allow it, or could not fetch service-worker.js";
  }
}
