// The page's address: ?seed=7&size=4&spawn=2:90,4:10&goal=2048&board=1120000003000001, each optional, or ?daily=2026-12-26.

import { sizeOf } from "../engine/boards.js";
import { ADDRESS } from "../system.js";

/** @import { GameRequest } from "../engine/engine.js" */
/** @import { Setup } from "../engine/protocol.js" */
/** @import { Game } from "./game.js" */

/** @typedef {GameRequest & { daily?: string }} Link */

const PARAMETERS = /** @type {const} */ (["seed", "size", "spawn", "goal", "board", "daily"]);

/** The game that an address asks for, if it is one and does. @returns {Link | null} */
export function linkedGame(address = location.href) {
  const query = new URLSearchParams(/^\s*[a-z\d]+:\/\/[^\s?#]*\?([^\s#]*)/i.exec(address)?.[1]);
  const given = PARAMETERS.flatMap((name) => (query.get(name) ? [[name, query.get(name)]] : []));
  return given.length > 0 ? Object.fromEntries(given) : null;
}

/** @param {number[]} cells */
export function spellBoard(cells) {
  const digits = cells.map((rank) => rank.toString(36)).join("");
  // A tile past "z" has no digit, and "0x" begins a number, but a list of values is a board too.
  return digits.length === cells.length && !digits.startsWith("0x")
    ? digits
    : cells.map((rank) => rank && 2 ** rank).join();
}

/** @param {Link} request */
export function linkFor(request) {
  const query = PARAMETERS.flatMap((name) => (request[name] ? [`${name}=${request[name]}`] : []));
  return `${ADDRESS}?${query.join("&")}`;
}

/** @param {Setup} setup @returns {GameRequest} */
export const rulesOf = (setup) => ({ size: sizeOf(setup), spawn: setup.spawn, goal: String(setup.goal) });

/** A link that starts the same game. @param {Game} game */
export const linkTo = ({ setup, start, custom }) =>
  linkFor({ ...rulesOf(setup), seed: String(setup.seed ?? 0), board: custom ? spellBoard(start.cells) : "" });
