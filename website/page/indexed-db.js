// IndexedDB with promises, and with a new connection whenever the browser has dropped one, as
// Safari does to a page in the background.

const TABLE = "blocks";
/** Milliseconds to wait before each further try. */
const RETRIES = [0, 200];

/** @type {Map<string, IDBDatabase>} */
const connections = new Map();

/**
 * @template T
 * @param {string} name the database's
 * @param {(table: IDBObjectStore) => Promise<T>} work it may be run more than once
 */
export async function transaction(name, work) {
  for (const wait of RETRIES) {
    try {
      return await tryOnce(name, work);
    } catch (error) {
      if (isFull(error)) throw error;
      connections.get(name)?.close();
      connections.delete(name);
      await new Promise((wake) => setTimeout(wake, wait));
    }
  }
  return tryOnce(name, work);
}

/** @type {<T>(name: string, work: (table: IDBObjectStore) => Promise<T>) => Promise<T>} */
async function tryOnce(name, work) {
  const connection = connections.get(name) ?? (await connect(name));
  const it = connection.transaction(TABLE, "readwrite", { durability: "strict" });
  return new Promise((resolve, reject) => {
    const result = work(it.objectStore(TABLE));
    it.oncomplete = () => resolve(result);
    it.onabort = () => reject(it.error);
    result.catch((error) => {
      reject(error);
      if (!it.error) it.abort();
    });
  });
}

/** @param {string} name */
async function connect(name) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
  const connection = await answer(opening);
  connection.onversionchange = () => connection.close(); // or whoever deletes it waits for ever
  connections.set(name, connection);
  return connection;
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
export function isFull(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}
