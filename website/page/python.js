// Starts Pyodide with the game in it, for either worker.

import { LOCK, PYODIDE } from "./build.js";

/** @param {Archives} archives */
export async function startPython(archives) {
  const indexURL = new URL(PYODIDE, import.meta.url).href;
  // Under these names, because some hosts do not know that .mjs is JavaScript.
  const [{ loadPyodide }, { default: createPyodideModule }, wasm] = await Promise.all([
    import(`${indexURL}pyodide.js`),
    import(`${indexURL}pyodide.asm.js`),
    archives.wasm.arrayBuffer(),
  ]);
  // Pyodide would wait for ever.
  if (!WebAssembly.validate(wasm)) throw new WebAssembly.CompileError();

  // Pyodide can only fetch its two large files, and they are here already.
  const headers = { "content-type": "application/wasm" };
  const given = {
    [`${indexURL}pyodide.asm.wasm`]: new Response(wasm, { headers }),
    [`${indexURL}python_stdlib.zip`]: new Response(archives.library),
  };
  const { fetch } = globalThis;
  globalThis.fetch = async (url, options) => given[String(url)] ?? fetch(url, options);

  /** @type {Python} */
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: LOCK });
  await install(python, archives.game);
  return python;
}

/**
 * @param {Python} python
 * @param {Blob} archive
 */
export async function install(python, archive) {
  python.unpackArchive(await archive.arrayBuffer(), "zip");
}
