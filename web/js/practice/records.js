// Stores what the player has done in Practice.

import { t } from "../base/language.js";
import { hasEverOpened, result, transact } from "../store/database.js";
import { notify } from "../view/notices.js";
import { isEntry, mergedWith } from "./record-kinds.js";

/** @import { Entry, Kind, Records } from "./record-kinds.js" */

/** Those that storage has refused. They last until the page closes. @type {Map<string, Entry>} */
const unsaved = new Map();

/** @param {IDBKeyRange} [range] */
const read = (range) => transact("readonly", ({ practice }) => result(practice.getAll(range)));

/** @param {unknown[]} stored */
const withUnsaved = (stored) => [...stored, ...unsaved.values()].filter(isEntry);

/** For a backup, which must fail rather than leave out what is stored. */
export const everything = async () => withUnsaved(hasEverOpened() ? await read() : []);

/** By key. @template {Kind} Name @param {Name} kind @returns {Promise<Map<string, Records[Name]>>} */
export async function all(kind) {
  const entries = withUnsaved(await read(IDBKeyRange.bound([kind], [kind, []])).catch(() => []));
  return new Map(entries.filter((entry) => entry[0] === kind).map(([, key, record]) => [key, record]));
}

/**
 * Whether it changed. A record that cannot be read is first kept aside.
 * @param {IDBObjectStore} store @param {Kind} kind @param {string} key @param {(known: any) => unknown} change
 */
async function rewrite(store, kind, key, change) {
  const stored = await result(store.get([kind, key]));
  const known = isEntry(stored) ? stored[2] : undefined;
  if (stored !== undefined && !known) store.put({ unreadable: stored }, ["unreadable", kind, key, Date.now()]);
  const record = change(unsaved.get(`${kind} ${key}`)?.[2] ?? known);
  if (record) store.put([kind, key, record], [kind, key]);
  return JSON.stringify(record) !== JSON.stringify(known);
}

/**
 * Reads and writes in one transaction, so that two tabs lose nothing of each other's.
 * @template {Kind} Name
 * @param {Name} kind @param {string} key
 * @param {(known: Records[Name] | undefined) => Records[Name] | undefined} change
 */
export async function update(kind, key, change) {
  try {
    await transact("readwrite", ({ practice }) => rewrite(practice, kind, key, change));
    unsaved.delete(`${kind} ${key}`);
  } catch {
    if (unsaved.size === 0) notify("unkept", t("practice-not-stored"));
    unsaved.set(`${kind} ${key}`, [kind, key, change((await all(kind)).get(key))]);
  }
}

/** Adds a record, or merges it with the one that is there. @template {Kind} Name @param {Name} kind @param {string} key @param {Records[Name]} record */
export const add = (kind, key, record) => update(kind, key, mergedWith(kind, record));

/** Takes in a backup's records, all or none, and counts those that changed anything. @param {Entry[]} entries */
export const merge = (entries) =>
  transact("readwrite", async ({ practice }) => {
    let changes = 0;
    for (const [kind, key, record] of entries)
      changes += Number(await rewrite(practice, kind, key, mergedWith(kind, record)));
    return changes;
  });
