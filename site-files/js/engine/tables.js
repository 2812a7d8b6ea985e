// Exact tables that a worker has made, kept for the other workers and for later visits.

import { SITE, withCache } from "./cache.js";
import { tableDamaged, tableUnkept } from "./news.js";

const CACHE = `twenty48-tables ${SITE}`;
/** The one budget for all tables. The oldest go first. */
const MAX_BYTES = 500e6;
const MAX_TABLES = 16;
/** The saved games share the browser's quota, and this much of it is left for them. */
const RESERVED_BYTES = 50e6;
/** A smaller table is made again too soon for anyone to miss it. */
const WORTH_A_WORD_BYTES = 1e6;

/** @type {Map<string, Promise<Blob | undefined>>} */
const files = new Map();

/** @param {string} table */
const addressOf = (table) => `${SITE}tables/${encodeURIComponent(table)}`;

/** @param {string} table */
const sizeIn = (table) => table.split(" ")[0] ?? table;

/** Another tab may make a table at any time, so a missing one is looked for again. @param {string} table */
export async function tableFile(table) {
  if (!(await files.get(table)))
    files.set(
      table,
      withCache(CACHE, async (cache) => (await cache.match(addressOf(table)))?.blob()),
    );
  return files.get(table);
}

/** Whether there is now room for so many bytes. If there cannot be, nothing is removed. @param {Cache} cache @param {number} bytes */
async function makeRoom(cache, bytes) {
  const kept = [];
  for (const request of await cache.keys())
    kept.push({ request, size: (await (await cache.match(request))?.blob())?.size ?? 0 });
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
  let held = kept.reduce((sum, { size }) => sum + size, 0);
  const room = Math.min(MAX_BYTES, quota - RESERVED_BYTES - Math.max(0, usage - held));
  if (bytes > room) return false;
  for (const [place, { request, size }] of kept.entries()) {
    if (held + bytes <= room && kept.length - place < MAX_TABLES) break;
    await cache.delete(request);
    held -= size;
  }
  return true;
}

/** @param {string} table @param {Blob} file */
export async function keepTableFile(table, file) {
  files.set(table, Promise.resolve(file));
  const store = () =>
    withCache(CACHE, async (cache) => {
      if (!(await makeRoom(cache, file.size))) return false;
      await cache.put(addressOf(table), new Response(file));
      return true;
    });
  // Two tabs must not count on the same room. Where there are no locks, there is no cache either.
  const isKept = await navigator.locks?.request(CACHE, store).catch(() => false);
  if (!isKept && file.size >= WORTH_A_WORD_BYTES) tableUnkept.publish(sizeIn(table));
}

/** The engine found the file damaged. @param {string} table */
export async function discardTableFile(table) {
  files.delete(table);
  tableDamaged.publish(sizeIn(table));
  await withCache(CACHE, (cache) => cache.delete(addressOf(table)));
}
