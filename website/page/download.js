// Fetches the large files. They are gzipped already, so their size does not depend on the host.

import { ARCHIVES } from "./build.js";

const RETRY = 2000;
const WRONG_ANSWERS = 3;

export class WrongFile extends Error {}

/**
 * The files, unzipped. It keeps trying while the network fails or the host is busy.
 * @param {(keyof typeof ARCHIVES)[]} names
 * @param {(percent: number, stalled: boolean) => void} progress
 * @returns {Promise<Blob[]>}
 */
export function download(names, progress) {
  const total = names.reduce((sum, name) => sum + ARCHIVES[name].zipped, 0);
  let received = 0;
  const percent = () => Math.floor((100 * received) / total);

  /** @param {(typeof ARCHIVES)["wasm"]} archive */
  async function get({ path, zipped, size }) {
    for (let wrong = 0; wrong < WRONG_ANSWERS; ) {
      let bytes = 0;
      const count = (/** @type {number} */ length) => {
        const [before, more] = [percent(), Math.min(length, zipped - bytes)];
        [bytes, received] = [bytes + more, received + more];
        if (percent() > before) progress(percent(), false);
      };
      const body = await read(path, wrong ? "reload" : "default", count).catch(() => null);
      // A host that sees that it is gzipped may have had the browser unzip it on the way.
      const file = body?.size === zipped ? await unzip(body).catch(() => null) : body;
      if (file?.size === size) return file;
      if (body) wrong++;
      received -= bytes;
      progress(percent(), !body);
      await new Promise((wake) => setTimeout(wake, body ? RETRY / 4 : RETRY));
    }
    throw new WrongFile(path);
  }

  return Promise.all(names.map((name) => get(ARCHIVES[name])));
}

/** @type {(path: string, cache: RequestCache, count: (bytes: number) => void) => Promise<Blob>} */
async function read(path, cache, count) {
  const { status, body } = await fetch(new URL(`../${path}`, import.meta.url), { cache });
  if (status === 429 || status >= 500) throw new Error("the host is busy");
  const reader = /** @type {ReadableStream} */ (body).getReader();
  const chunks = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    count(next.value.length);
  }
  return new Blob(chunks);
}

/** @param {Blob} archive */
function unzip(archive) {
  return new Response(archive.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}
