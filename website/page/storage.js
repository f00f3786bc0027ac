// The store's file in IndexedDB, cut into blocks so that a move writes only those that it changed.
// The tab that opened it last owns it, and each write checks that in its own transaction.

const NAME = `thirty-one ${new URL("..", import.meta.url).pathname}`;
const TABLE = "blocks";
const OWNER = "owner";
const BLOCK = 16_384;

const me = crypto.getRandomValues(new Uint32Array(4)).join();
const tabs = new BroadcastChannel(NAME);
let overtaken = () => {};
/** @type {IDBDatabase | undefined} */
let database;

/** @type {Uint8Array} The file as the browser has it. */
export let stored = new Uint8Array();

/**
 * Read the file. If the browser refuses, it stays empty and every write fails.
 * @param {() => void} onOvertaken is called once a newer tab owns the file
 */
export async function open(onOvertaken) {
  overtaken = onOvertaken;
  try {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    database = await answer(opening);
    await transaction(async (table) => {
      const blocks = await answer(table.getAll(IDBKeyRange.bound(0, Infinity)));
      stored = new Uint8Array(blocks.reduce((length, block) => length + block.length, 0));
      for (const [number, block] of blocks.entries()) stored.set(block, number * BLOCK);
      table.put(me, OWNER);
    });
  } catch {
    database = undefined;
    return;
  }
  tabs.onmessage = () => transaction(isMine);
  tabs.postMessage(null);
}

/**
 * Store all of `file` or none of it.
 * @param {Uint8Array} file
 * @returns {Promise<string>} the reason, if it was not stored
 */
export async function write(file) {
  try {
    await transaction(async (table) => {
      if (!(await isMine(table))) throw new Error("another tab owns the file");
      let start = 0;
      for (; start < file.length; start += BLOCK) {
        const block = file.subarray(start, start + BLOCK);
        if (differ(block, stored.subarray(start, start + BLOCK))) table.put(block.slice(), start);
      }
      table.delete(IDBKeyRange.bound(start, Infinity));
    });
  } catch (error) {
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    return full ? "the browser's storage is full" : "the browser refuses to store anything";
  }
  stored = file;
  return "";
}

/** @param {IDBObjectStore} table */
async function isMine(table) {
  const mine = (await answer(table.get(OWNER))) === me;
  if (!mine) overtaken();
  return mine;
}

/**
 * @param {Uint8Array} block
 * @param {Uint8Array} other
 */
function differ(block, other) {
  if (block.length !== other.length) return true;
  const [a, b] = [block, other].map(
    (it) => new Int32Array(it.buffer, it.byteOffset, it.length / 4),
  );
  for (let n = 0; n < a.length; n++) if (a[n] !== b[n]) return true;
  return false;
}

/** @param {(table: IDBObjectStore) => Promise<unknown>} work */
function transaction(work) {
  return new Promise((resolve, reject) => {
    if (!database) throw new Error("the storage did not open");
    const it = database.transaction(TABLE, "readwrite");
    it.oncomplete = resolve;
    it.onabort = () => reject(it.error);
    work(it.objectStore(TABLE)).catch((error) => {
      reject(error);
      if (!it.error) it.abort();
    });
  });
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
