// The browser's Cache Storage, for large files that outlast a release of the page.

/** It is part of each cache's name, since other copies of this site may share the origin. */
export const SITE = new URL("../../../", import.meta.url).href;

/**
 * Plain HTTP and blocked storage both rule a cache out. The result is then undefined.
 * @template T @param {string} name @param {(cache: Cache) => Promise<T>} use
 */
export async function withCache(name, use) {
  try {
    return await use(await caches.open(name));
  } catch {
    return undefined;
  }
}
