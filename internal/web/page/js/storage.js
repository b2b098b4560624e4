// Keeps the work across a reload. IndexedDB holds bytes as they are, and has room
// for large maps where localStorage has not.

const store = "page";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  if (!opened) {
    const request = indexedDB.open("tilewalk", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(store);
    opened = settled(request);
  }
  return opened;
}

/** @param {string} key */
export async function recall(key) {
  return settled((await database()).transaction(store).objectStore(store).get(key));
}

/**
 * Resolves once the value is stored.
 * @param {string} key
 * @param {unknown} value
 */
export async function remember(key, value) {
  const transaction = (await database()).transaction(store, "readwrite");
  transaction.objectStore(store).put(value, key);
  transaction.commit();
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
