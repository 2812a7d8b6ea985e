// Carries requests to the native engine over HTTP. The static site has its own module in this one's place.

/** @import { Lane, ServedPicture } from "./protocol.js" */

export const UNREACHABLE =
  "The twenty48 server is not answering. Your game is kept: start the server again and play goes on.";

/**
 * Rejects if the engine cannot be reached. Aborting closes the connection, which stops the thinking.
 * @param {string | Blob} request
 * @param {Lane} lane
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function send(request, lane, signal) {
  const response = await fetch(lane === "bulk" || lane === "import" ? "api/bulk" : "api", {
    method: "POST",
    body: request,
    signal,
  });
  return response.json();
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
