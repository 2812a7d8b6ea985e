// Carries requests to the native engine over HTTP. The static site has its own module in this one's place.

/**
 * How a request travels, and what the static site must download to answer it.
 * @typedef {object} Route
 * @property {"quick" | "thinking" | "solving" | "practice" | "bulk"} lane Thinking and solving may take seconds and must hold up nothing; practice has tables that the coach must not use; bulk carries a file.
 * @property {boolean} [needsCoach]
 * @property {string} [network] The size of the network that it uses, if there is one for that size.
 * @property {string} [table] Names the exact table that the request uses or makes.
 */

/** @typedef {{ name: string, size: number, modified: number | null, read: () => Promise<Blob> }} ServedPicture */

export const UNREACHABLE =
  "The twenty48 server is not answering. Your game is kept: start the server again and play goes on.";

/** The native engine has threads of its own. */
export const THINKING_WORKERS = 1;

/**
 * Rejects if the engine cannot be reached. Aborting closes the connection, which stops the thinking.
 * @param {string | Blob} request
 * @param {Route} route
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function send(request, { lane }, signal) {
  return (await fetch(lane === "bulk" ? "api/bulk" : "api", { method: "POST", body: request, signal })).json();
}

/** The pictures of `serve --tiles`, if it was given. @returns {Promise<ServedPicture[] | null>} */
export async function servedPictures() {
  /** @type {Omit<ServedPicture, "read">[] | null} */
  const listing = await (await fetch("tiles")).json();
  const reader = (/** @type {string} */ name) => async () => (await fetch(`tiles/${encodeURIComponent(name)}`)).blob();
  return listing && listing.map((picture) => ({ ...picture, read: reader(picture.name) }));
}

/** Only the static site has releases to watch for. @type {(onNewRelease: (reload: () => void) => void) => void} */
export const whenPlayable = () => {};

/** Only the static site fetches the network. @type {(onChange: (isFetching: boolean) => void) => void} */
export const whenFetchingNetwork = () => {};

/** Only the static site keeps tables in the browser. @type {(onDamage: (table: string) => void) => void} */
export const whenTableIsDamaged = () => {};
