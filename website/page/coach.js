// The table's way to the coach's worker, which is replaced if it fails.

/** @param {Promise<{ archives: Archives, numpy: Blob }>} files */
export function coachWith(files) {
  /** @type {Promise<{ worker: Worker, failure: Promise<Error> }> | undefined} */
  let running;

  function start() {
    running ??= files.then((given) => {
      const worker = new Worker(new URL("coach-worker.js", import.meta.url), { type: "module" });
      worker.postMessage(given);
      const failure = new Promise((resolve) => {
        worker.onerror = (event) => {
          event.preventDefault();
          worker.terminate();
          running = undefined;
          resolve(new Error(event.message));
        };
      });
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
