// The store's file in IndexedDB, cut into blocks so that a move writes only those that it changed.
// The tab that opened it last owns it, and each write checks that in its own transaction.

import { answer, isFull, transaction } from "./indexed-db.js";

const PREFIX = "thirty-one /";
const NAME = PREFIX + new URL("..", import.meta.url).pathname.slice(1);
const OWNER = "owner";
const BLOCK = 16_384;

const me = crypto.getRandomValues(new Uint32Array(4)).join();
/** @type {(() => void) | undefined} Set once the file has been read, and so may be written. */
let overtaken;

/** @type {Uint8Array} The file as it was last read or written. */
export let stored = new Uint8Array();
/** A write that reports a failure may still have been made. */
let inDoubt = false;

/**
 * Read the file. If the browser refuses, it stays empty and every write fails.
 * @param {() => void} onOvertaken is called once a newer tab owns the file
 * @returns {Promise<Opened>}
 */
export async function open(onOvertaken) {
  try {
    stored = await transaction(NAME, (table) => {
      table.put(me, OWNER);
      return fileIn(table);
    });
    overtaken = onOvertaken;
    const tabs = new BroadcastChannel(NAME);
    tabs.onmessage = () => transaction(NAME, owner);
    tabs.postMessage(null);
  } catch (error) {
    console.warn(error);
  }
  return { refused: !overtaken, empty: !stored.length, copies: await copies().catch(() => []) };
}

/** The names of the files that the site has kept under other paths, as after a new upload. */
export async function copies() {
  const names = (await indexedDB.databases()).map(({ name = "" }) => name);
  const others = names.filter((name) => name.startsWith(PREFIX) && name !== NAME);
  const sizes = await Promise.all(
    others.map((name) => transaction(name, (it) => answer(it.count(0)))),
  );
  return others.filter((_, n) => sizes[n]);
}

/** @param {string} name */
export function readCopy(name) {
  return transaction(name, fileIn);
}

/**
 * Store all of `file` or none of it.
 * @param {Uint8Array} file
 * @returns {Promise<string>} the reason, if it was not stored
 */
export async function write(file) {
  const refusal = "the browser refuses to store anything";
  if (!overtaken) return refusal;
  try {
    const written = await transaction(NAME, async (table) => {
      const found = await owner(table);
      if (found && found !== me) return false;
      // With no owner, the storage has been cleared.
      const there = found && !inDoubt ? stored : new Uint8Array();
      let start = 0;
      for (; start < file.length; start += BLOCK) {
        const block = file.subarray(start, start + BLOCK);
        if (differ(block, there.subarray(start, start + BLOCK))) table.put(block.slice(), start);
      }
      table.delete(IDBKeyRange.bound(start, Infinity));
      table.put(me, OWNER);
      return true;
    });
    if (!written) return "another tab has taken over";
  } catch (error) {
    if (isFull(error)) return "the browser's storage is full";
    inDoubt = true;
    return refusal;
  }
  [stored, inDoubt] = [file, false];
  return "";
}

/** @param {IDBObjectStore} table */
async function fileIn(table) {
  const blocks = await answer(table.getAll(IDBKeyRange.bound(0, Infinity)));
  const file = new Uint8Array(blocks.reduce((length, block) => length + block.length, 0));
  for (const [number, block] of blocks.entries()) file.set(block, number * BLOCK);
  return file;
}

/** @param {IDBObjectStore} table */
async function owner(table) {
  const found = await answer(table.get(OWNER));
  if (found && found !== me) overtaken?.();
  return found;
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
