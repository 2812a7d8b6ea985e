// The static site's transport, in place of web/js/engine/transport.js: the engine runs in Web Workers.

import { keepOffline } from "./offline.js";

/** @import { Lane, ServedPicture } from "../../../web/js/engine/protocol.js" */

export const UNREACHABLE =
  "The game's engine could not be loaded. It needs a connection the first time, and a browser with WebAssembly SIMD.";

/** A cancelled search that ends within this time keeps its worker, and the tables in it. */
const GRACE_MS = 100;

/** @type {Promise<{ module: WebAssembly.Module, script: string }> | null} */
let loaded = null;
/** Workers with nothing to do. A request takes one or starts one, so none waits for another. @type {Record<Lane, Worker[]>} */
const idle = { quick: [], thinking: [], bulk: [] };

/** @param {string} name */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/** Both stay in memory, so a page can start workers after a new release has replaced its files. */
function load() {
  loaded ??= Promise.all([download("engine.wasm").then(WebAssembly.compile), download("worker.js")]).then(
    ([module, script]) => ({ module, script: URL.createObjectURL(new Blob([script], { type: "text/javascript" })) }),
  );
  loaded.catch(() => (loaded = null));
  return loaded;
}

async function startWorker() {
  const { module, script } = await load();
  const worker = new Worker(script);
  worker.postMessage(module);
  return worker;
}

/**
 * @param {string | Blob} request
 * @param {Lane} lane
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function send(request, lane, signal) {
  signal?.throwIfAborted();
  const worker = idle[lane].pop() ?? (await startWorker());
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
    worker.onmessage = ({ data: { reply, fault } }) => {
      clearTimeout(execution);
      signal?.removeEventListener("abort", cancel);
      // WebAssembly never gives memory back, and a whole record takes a lot.
      if (fault || lane === "bulk") worker.terminate();
      else idle[lane].push(worker);
      resolve(fault ? { error: { kind: "invalid", message: `the engine failed (${fault})` } } : reply);
    };
    worker.postMessage(request);
  });
}

/** A static site has no folder of pictures. @returns {Promise<ServedPicture[] | null>} */
export const servedPictures = async () => null;

/** @param {(reload: () => void) => void} onNewRelease */
export const whenPlayable = (onNewRelease) => keepOffline(onNewRelease);

void load();
