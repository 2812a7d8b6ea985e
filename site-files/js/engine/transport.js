// The static site's transport, in place of web/js/engine/transport.js: the engine runs in Web Workers.

import { t } from "../base/language.js";
import { SITE, withCache } from "./cache.js";
import { discardNetworkFile, networkFile } from "./network.js";
import { newRelease } from "./news.js";
import { routeOf } from "./routing.js";
import { discardTableFile, keepTableFile, tableFile } from "./tables.js";
import { play } from "./teamwork.js";

/** @import { Message, ServedPicture } from "../../../web/js/engine/transport.js" */
/** @import { Route } from "./routing.js" */

export const describeOutage = () => t("static-engine-missing");

/** A worker, the sizes of the networks that it has been given, and the table that it was given or made last. @typedef {{ worker: Worker, networks: string[], table?: string }} Hand */

/** A cancelled search that ends within this time keeps its worker, and the tables in it. */
const GRACE_MS = 100;

/** @type {Map<string, Promise<{ module: WebAssembly.Module, script: string }>>} */
const loaded = new Map();
/** Workers with nothing to do. A request takes one or starts one, so none waits for another. @type {Record<Route["queue"], Hand[]>} */
const idle = { quick: [], thinking: [], solving: [], practice: [], bulk: [], picture: [] };

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Both stay in memory, so a page can start workers after a new release has replaced its files.
 * The first engine has only the rules. The others are not fetched until something needs them.
 * @param {Route} route
 */
function load(route) {
  const name = `${route.module ?? "thinker"}.wasm`;
  const loading =
    loaded.get(name) ??
    Promise.all([download(name).then(WebAssembly.compile), download("worker.js")]).then(([module, script]) => ({
      module,
      script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })),
    }));
  loaded.set(name, loading);
  loading.catch(() => loaded.delete(name));
  return loading;
}

/** @param {Route} route @returns {Promise<Hand>} */
async function startWorker(route) {
  const { module, script } = await load(route);
  const worker = new Worker(script);
  worker.postMessage(module);
  return { worker, networks: [] };
}

/** @param {Message} message @param {AbortSignal} [signal] @returns {Promise<unknown>} */
export function send(message, signal) {
  const toWorker = (/** @type {string | Blob} */ request) => askWorker(request, routeOf(message), signal);
  return message.name === "play" ? play(message.request, message.player, toWorker) : toWorker(message.body);
}

/** @param {string | Blob} request @param {Route} route @param {AbortSignal} [signal] @returns {Promise<unknown>} */
async function askWorker(request, route, signal) {
  const { queue, network: size = "", table = "" } = route;
  const storedTable = table ? await tableFile(table) : null;
  const network = await networkFile(size);
  signal?.throwIfAborted();
  // Each endgame that a worker has been given stays in its memory.
  if (queue === "practice" && table && idle[queue].some((hand) => (hand.table ?? table) !== table))
    for (const { worker } of idle[queue].splice(0)) worker.terminate();
  // An older page may find a larger engine replaced. Its game goes on without it.
  if (route.module !== "engine" && !(await load(route).catch(() => null))) {
    return {
      error: { kind: "invalid", message: t("part-not-loaded") },
    };
  }
  const hand = idle[queue].pop() ?? (await startWorker(route));
  const { worker } = hand;
  return new Promise((resolve, reject) => {
    /** @type {number | undefined} */
    let execution;
    const cancel = () => {
      execution = setTimeout(() => worker.terminate(), GRACE_MS);
      reject(signal?.reason);
    };
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    worker.onerror = reject;
    worker.onmessage = ({ data: { reply, fault, tookNetwork, tookTable, newTable } }) => {
      if (tookNetwork) hand.networks.push(size);
      else if (tookNetwork === false) void discardNetworkFile(size);
      if (tookTable || newTable) hand.table = table;
      const discarded = tookTable === false ? discardTableFile(table) : null;
      if (newTable) void Promise.resolve(discarded).then(() => keepTableFile(table, newTable));
      clearTimeout(execution);
      signal?.removeEventListener("abort", cancel);
      // WebAssembly never gives memory back, and a whole record or a large table takes a lot.
      const isSwollen = queue === "bulk" || (["solving", "practice"].includes(queue) && newTable);
      if (fault || isSwollen) worker.terminate();
      else idle[queue].push(hand);
      resolve(fault ? { error: { kind: "invalid", message: t("static-engine-failed", { fault }) } } : reply);
    };
    worker.postMessage({
      request,
      network: hand.networks.includes(size) ? null : network,
      table: hand.table === table ? null : storedTable,
    });
  });
}

/** A static site has no folder of pictures. @returns {Promise<ServedPicture[] | null>} */
export const servedPictures = async () => null;

/** What the system's share sheet has sent, which the service worker has left here. It is given out once. */
export const takeSharedPicture = () =>
  withCache(`twenty48-shared ${SITE}`, async (cache) => {
    const picture = await (await cache.match(`${SITE}share`))?.blob();
    await cache.delete(`${SITE}share`);
    return picture;
  });

/** Registers the service worker. */
export function keepOffline() {
  // Plain HTTP and blocked storage both rule a service worker out. The game then needs its host, and no more.
  try {
    let hadRelease = navigator.serviceWorker.controller !== null;
    navigator.serviceWorker.oncontrollerchange = () => {
      if (hadRelease) newRelease.publish();
      hadRelease = true;
    };
    navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" }).catch(() => {});
  } catch {
    return;
  }
}

void load({ queue: "quick", module: "engine" });
