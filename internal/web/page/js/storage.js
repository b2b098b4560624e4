// The browser's storage. IndexedDB holds bytes as they are, and has room for large
// maps where localStorage has not. Every function here rejects if storage is blocked.

const storeName = "page";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

function database() {
  if (!opened) {
    const request = indexedDB.open("tilewalk", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(storeName);
    opened = settled(request);
  }
  return opened;
}

/**
 * Uses the store while no other tab can, and resolves once all is written.
 * @template T
 * @param {(store: IDBObjectStore) => T | Promise<T>} use may await only the store's requests
 * @returns {Promise<T>}
 */
export async function transact(use) {
  const transaction = (await database()).transaction(storeName, "readwrite");
  const written = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([use(transaction.objectStore(storeName)), written]);
  return result;
}

/** @param {string} key */
export const recall = (key) => transact((store) => settled(store.get(key)));

/** @type {(key: string, value: unknown) => Promise<unknown>} */
export const remember = (key, value) => transact((store) => store.put(value, key));

/**
 * Returns the keys that begin with a prefix.
 * @param {IDBObjectStore} store
 * @param {string} prefix
 */
export const keysUnder = async (store, prefix) =>
  (await settled(store.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`)))).map(String);
