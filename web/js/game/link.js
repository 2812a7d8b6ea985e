// The page's address: ?seed=7&size=4&spawn=2:90,4:10&goal=2048&board=1120000003000001, each optional.

/** @import { GameRequest } from "../engine/protocol.js" */
/** @import { Game } from "./game.js" */

const PARAMETERS = /** @type {const} */ (["seed", "size", "spawn", "goal", "board"]);

/** The game that the address asks for, if any. @returns {GameRequest | null} */
export function linkedGame() {
  const query = new URLSearchParams(location.search);
  const given = PARAMETERS.flatMap((name) => (query.get(name) ? [[name, query.get(name)]] : []));
  return given.length > 0 ? Object.fromEntries(given) : null;
}

/** Ties a game to this tab and clears the link, so that a reload keeps the game in progress. @param {string} id */
export function pinToTab(id) {
  history.replaceState({ game: id }, "", location.pathname);
}

/** @returns {string | undefined} */
export const pinnedGame = () => history.state?.game;

/** A link that starts the same game. @param {Game} game */
export function linkTo({ setup, start, custom }) {
  const query = [
    `seed=${setup.seed ?? 0}`,
    `size=${setup.rows}x${setup.columns}`,
    `spawn=${setup.spawn}`,
    `goal=${setup.goal}`,
  ];
  const digits = start.cells.map((rank) => rank.toString(36)).join("");
  // A tile past "z" has no digit, but a list of values is a board too.
  if (custom)
    query.push(`board=${digits.length === start.cells.length ? digits : start.cells.map((rank) => rank && 2 ** rank)}`);
  return `${location.origin}${location.pathname}?${query.join("&")}`;
}
