// Carries requests to the native engine over HTTP. The static site has its own module in this one's place.

import { t } from "../base/language.js";

/** @import { Player, Requests } from "./protocol.js" */

/** @typedef {{ [Name in keyof Requests]: { name: Name, request: Requests[Name]["request"] } }[keyof Requests]} Named */

/** `body` is all that the engine gets. The rest says what it is, and which player it asks. @typedef {(Named | { name: "import" | "theme" | "picture" }) & { body: string | Blob, player?: Player }} Message */

/** @typedef {{ name: string, size: number, modified: number | null, read: () => Promise<Blob> }} ServedPicture */

export const describeOutage = () => t("server-away");

/**
 * Rejects if the engine cannot be reached. Aborting closes the connection, which stops the thinking.
 * @param {Message} message @param {AbortSignal} [signal] @returns {Promise<unknown>}
 */
export async function send({ name, body }, signal) {
  const address = ["import", "export", "theme", "picture"].includes(name) ? "api/bulk" : "api";
  return (await fetch(address, { method: "POST", body, signal })).json();
}

/** The pictures of `serve --tiles`, if it was given. @returns {Promise<ServedPicture[] | null>} */
export async function servedPictures() {
  /** @type {Omit<ServedPicture, "read">[] | null} */
  const listing = await (await fetch("tiles")).json();
  const reader = (/** @type {string} */ name) => async () => (await fetch(`tiles/${encodeURIComponent(name)}`)).blob();
  return listing && listing.map((picture) => ({ ...picture, read: reader(picture.name) }));
}

/** Only the static site can work without its host. */
export function keepOffline() {}

/** Only the installed static site is a share target. @type {() => Promise<Blob | undefined>} */
export const takeSharedPicture = async () => undefined;
