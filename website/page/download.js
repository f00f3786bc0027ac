// Fetches the large files. They are gzipped already, so their size does not depend on the host.

import { ARCHIVES } from "./build.js";

const RETRY = 3000;

/**
 * Keeps trying while the network fails. A file that the host no longer has is an error.
 * @param {(keyof typeof ARCHIVES)[]} names
 * @param {(percent: number, stalled: boolean) => void} progress
 * @returns {Promise<Blob[]>}
 */
export function download(names, progress) {
  const total = names.reduce((sum, name) => sum + ARCHIVES[name].size, 0);
  let received = 0;

  /** @param {{ path: string, size: number }} archive */
  async function get({ path, size }) {
    for (;;) {
      let bytes = 0;
      const count = (/** @type {number} */ more) => {
        const before = Math.floor((100 * received) / total);
        [bytes, received] = [bytes + more, received + more];
        const percent = Math.floor((100 * received) / total);
        if (percent > before) progress(percent, false);
      };
      const response = await fetch(new URL(path, import.meta.url)).catch(() => null);
      if (response?.status === 404) throw new Error(`${path} is gone`);
      const blob = response?.ok ? await read(response, count).catch(() => null) : null;
      if (blob?.size === size) return blob;
      received -= bytes;
      progress(Math.floor((100 * received) / total), true);
      await new Promise((wake) => setTimeout(wake, RETRY));
    }
  }

  return Promise.all(names.map((name) => get(ARCHIVES[name])));
}

/**
 * @param {Response} response
 * @param {(bytes: number) => void} count
 */
async function read(response, count) {
  const reader = /** @type {ReadableStream} */ (response.body).getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    count(next.value.length);
  }
  return new Blob(chunks);
}
