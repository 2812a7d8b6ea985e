// The networks' weights. Each file is fetched when the AI first needs it, and kept across releases of the page.

import { SITE, withCache } from "./cache.js";
import { fetchingNetwork } from "./news.js";

/** @typedef {{ size?: string, address: string, weights: Promise<Blob | null> | null, failures: number, retryAt: number }} Network */

const CACHE = `twenty48-network ${SITE}`;
/** After a failure, the AI plays on without the network for this long, and twice as long after each further one. */
const FIRST_RETRY_MS = 10_000;
/** A download that brings nothing for this long has failed. */
const STALL_MS = 15_000;

/** scripts/pack-site.sh lists them as size:file, and names each file after its contents. @type {Network[]} */
const networks = "%NETWORKS%".split(" ").map((entry) => {
  const [size, file] = entry.split(":");
  return { size, address: SITE + file, weights: null, failures: 0, retryAt: Infinity };
});

/** @param {string} address */
async function download(address) {
  const stalled = new AbortController();
  let timer = 0;
  const stillAlive = () => {
    clearTimeout(timer);
    timer = setTimeout(() => stalled.abort(), STALL_MS);
  };
  fetchingNetwork.publish(true);
  try {
    stillAlive();
    const response = await fetch(address, { signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
    const [reader, parts] = [response.body.getReader(), /** @type {BlobPart[]} */ ([])];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      parts.push(part.value);
      stillAlive();
    }
    return new Blob(parts);
  } finally {
    clearTimeout(timer);
    fetchingNetwork.publish(false);
  }
}

/** @param {string} address @param {Blob} file */
const keep = (address, file) =>
  withCache(CACHE, async (cache) => {
    const outdated = (await cache.keys()).filter(({ url }) => !networks.some((network) => network.address === url));
    await Promise.all(outdated.map((older) => cache.delete(older)));
    await cache.put(address, new Response(file));
  });

/** @param {Network} network */
async function obtain({ address }) {
  const kept = await withCache(CACHE, async (cache) => (await cache.match(address))?.blob());
  const file = kept ?? (await download(address));
  if (!kept) await keep(address, file);
  return file;
}

/** @param {Network} network */
function giveUpForNow(network) {
  network.weights = Promise.resolve(null);
  network.retryAt = performance.now() + FIRST_RETRY_MS * 2 ** network.failures++;
  return null;
}

/** @param {string} size */
const networkFor = (size) => networks.find((network) => network.size === size);

/** The file, or null while it cannot be had or if this size has none. Only the first try is waited for. @param {string} size */
export function networkFile(size) {
  const network = networkFor(size);
  if (!network) return null;
  const giveUp = () => giveUpForNow(network);
  if (performance.now() > network.retryAt) {
    network.retryAt = Infinity;
    obtain(network).then((file) => (network.weights = Promise.resolve(file)), giveUp);
  }
  return (network.weights ??= obtain(network).catch(giveUp));
}

/** The engine found the file damaged. @param {string} size */
export async function discardNetworkFile(size) {
  const network = networkFor(size);
  if (!network) return;
  giveUpForNow(network);
  await withCache(CACHE, (cache) => cache.delete(network.address));
}
