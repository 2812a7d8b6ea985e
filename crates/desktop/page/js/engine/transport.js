// The desktop app's transport, in place of web/js/engine/transport.js.

/** @import { Route, ServedPicture } from "../../../../../web/js/engine/transport.js" */

export const UNREACHABLE = "The game's engine is slow to answer. Your game is kept.";

let lastJob = 0;

/**
 * @param {string | Blob} request
 * @param {Route} _route
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function send(request, _route, signal) {
  // WebKit hands a custom protocol no Blob.
  const body = request instanceof Blob ? await request.arrayBuffer() : request;
  const job = `${performance.timeOrigin}-${++lastJob}`;
  const abandon = () => void fetch(`desktop/abandon?${job}`);
  signal?.addEventListener("abort", abandon);
  try {
    return await (await fetch(`api?${job}`, { method: "POST", body, signal })).json();
  } finally {
    signal?.removeEventListener("abort", abandon);
  }
}

/** @type {() => Promise<ServedPicture[] | null>} */
export const servedPictures = async () => null;

/** @type {(onNewRelease: (reload: () => void) => void) => void} */
export const whenPlayable = () => {};

/** @type {(onChange: (isFetching: boolean) => void) => void} */
export const whenFetchingNetwork = () => {};

/** @type {(onDamage: (table: string) => void) => void} */
export const whenTableIsDamaged = () => {};

/** The native engine has threads of its own. */
export const THINKING_WORKERS = 1;
