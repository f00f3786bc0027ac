// The table's way to a coach's worker, which is replaced if it fails.

/**
 * @param {Promise<{ archives: Archives, numpy: Blob }>} files
 * @param {string} name the worker's
 */
export function coachWith(files, name = "coach") {
  /** @type {Promise<{ worker: Worker, failure: Promise<Error> }> | undefined} */
  let running;

  /** It is settled once the worker is ready, or has failed. */
  function start() {
    running ??= files.then(async (given) => {
      const script = new URL("coach-worker.js", import.meta.url);
      const worker = new Worker(script, { type: "module", name });
      worker.postMessage(given);
      const failure = new Promise((resolve) => {
        worker.onerror = (event) => {
          event.preventDefault();
          worker.terminate();
          running = undefined;
          resolve(new Error(event.message));
        };
      });
      await Promise.race([failure, new Promise((go) => worker.addEventListener("message", go))]);
      return { worker, failure };
    });
    return running;
  }

  /**
   * @param {Uint8Array} job
   * @returns {Promise<Uint8Array>}
   */
  async function ask(job) {
    const { worker, failure } = await start();
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(job, [port2]);
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }) => resolve(data);
      failure.then(reject);
    }).finally(() => port1.close());
  }

  return { start, ask };
}
