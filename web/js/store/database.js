// IndexedDB, as promises. docs/formats.md describes what is stored.

import { t } from "../base/language.js";
import { MIGRATIONS, STORES } from "./schema.js";

/** @typedef {Record<(typeof STORES)[number], IDBObjectStore>} Stores */

/** Some browsers never answer when storage is blocked, or when they have lost it. */
const OPEN_TIMEOUT_MS = 5000;
const TRANSACTION_TIMEOUT_MS = 10_000;

/** @type {Promise<IDBDatabase> | null} */
let opened = null;
let hasOpened = false;

/** Whether storage has worked in this page, so that a later failure is a lost connection and not a ban. */
export const hasEverOpened = () => hasOpened;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBObjectStore} store @returns {Promise<[key: string, value: unknown][]>} */
export async function entriesOf(store) {
  const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return keys.map((key, index) => [String(key), values[index]]);
}

/** @template T @param {number} milliseconds @param {Promise<T>} answer @returns {Promise<T>} */
function within(milliseconds, answer) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, milliseconds, new Error(t("storage-does-not-answer")));
    answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function open() {
  const request = indexedDB.open("twenty48", MIGRATIONS.length);
  request.onupgradeneeded = ({ oldVersion }) => {
    for (const migrate of MIGRATIONS.slice(oldVersion)) migrate(/** @type {IDBTransaction} */ (request.transaction));
  };
  const opening = result(request);
  const database = await within(OPEN_TIMEOUT_MS, opening).catch((error) => {
    // A connection that opens after all would stand in the way of the next release's upgrade.
    opening.then((late) => late.close()).catch(() => {});
    throw error;
  });
  hasOpened = true;
  database.onclose = database.onversionchange = () => {
    database.close();
    opened = null;
  };
  return database;
}

/**
 * Runs `job` in one transaction: all of its writes last, or none. It may await only its own requests.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(stores: Stores) => Promise<T> | T} job
 */
export async function transact(mode, job) {
  try {
    const transaction = (await (opened ??= open())).transaction(STORES, mode);
    return await within(TRANSACTION_TIMEOUT_MS, complete(transaction, job));
  } catch (error) {
    // A connection can die without a word, so the next transaction opens a new one.
    opened = null;
    throw error;
  }
}

/** @template T @param {IDBTransaction} transaction @param {(stores: Stores) => Promise<T> | T} job */
async function complete(transaction, job) {
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error(t("storage-refused")));
  });
  const stores = /** @type {Stores} */ (
    Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]))
  );
  const run = async () => {
    try {
      return await job(stores);
    } catch (error) {
      if (!transaction.error) transaction.abort();
      throw error;
    }
  };
  return (await Promise.all([run(), done]))[0];
}

let hasAskedToPersist = false;

/** Asks the browser not to clear this storage when space runs low. Firefox prompts, so ask only once there is something to keep. */
export function persist() {
  if (hasAskedToPersist) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}
