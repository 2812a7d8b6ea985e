// Exact tables that a worker has made, kept for the other workers and for later visits.

import { SITE, withCache } from "./cache.js";
import { tableDamaged } from "./news.js";

const CACHE = `twenty48-tables ${SITE}`;
/** Small tables are soon made again, so only the latest few stay. */
const MAX_SMALL_TABLES = 4;
const SMALL_BYTES = 30e6;

/** @type {Map<string, Promise<Blob | undefined>>} */
const files = new Map();

/** @param {string} table */
const addressOf = (table) => `${SITE}tables/${encodeURIComponent(table)}`;

/** Another tab may make a table at any time, so a missing one is looked for again. @param {string} table */
export async function tableFile(table) {
  if (!(await files.get(table)))
    files.set(
      table,
      withCache(CACHE, async (cache) => (await cache.match(addressOf(table)))?.blob()),
    );
  return files.get(table);
}

/** @param {Cache} cache @param {string} header @param {number} most */
async function keepLatest(cache, header, most) {
  const marked = [];
  for (const request of await cache.keys()) {
    if ((await cache.match(request))?.headers.get(header) === "true") marked.push(request);
  }
  await Promise.all(marked.slice(0, -most).map((request) => cache.delete(request)));
}

/** Of the large tables for practice, only the last stays. @param {string} table @param {Blob} file @param {boolean} isForPractice */
export async function keepTableFile(table, file, isForPractice) {
  files.set(table, Promise.resolve(file));
  await withCache(CACHE, async (cache) => {
    const isSmall = file.size < SMALL_BYTES;
    const headers = { "x-small": String(isSmall), "x-large-practice": String(isForPractice && !isSmall) };
    await cache.put(addressOf(table), new Response(file, { headers }));
    await keepLatest(cache, "x-small", MAX_SMALL_TABLES);
    await keepLatest(cache, "x-large-practice", 1);
  });
}

/** The engine found the file damaged. @param {string} table */
export async function discardTableFile(table) {
  files.delete(table);
  tableDamaged.publish(table.split(" ")[0] ?? table);
  await withCache(CACHE, (cache) => cache.delete(addressOf(table)));
}
