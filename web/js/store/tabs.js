// Tells the page's other tabs what has changed in IndexedDB, which has no events of its own.

/** @import { Change } from "./games.js" */

/**
 * @typedef {object} News
 * @property {Change} game
 * @property {string} removed The id of a game that the player has deleted.
 * @property {null} bests
 * @property {null} pictures
 */

const channel = new BroadcastChannel("twenty48");

/** Call it once the change is stored. @template {keyof News} Kind @param {Kind} kind @param {News[Kind]} detail */
export function tellOtherTabs(kind, detail) {
  channel.postMessage({ kind, detail });
}

/** @template {keyof News} Kind @param {Kind} kind @param {(detail: News[Kind]) => unknown} listener */
export function hearOtherTabs(kind, listener) {
  channel.addEventListener("message", ({ data }) => data?.kind === kind && listener(data.detail));
}
