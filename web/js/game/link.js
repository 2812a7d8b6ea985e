// The page's address: ?seed=7&size=4&spawn=2:90,4:10&goal=2048&board=1120000003000001, each optional.

/** @import { GameRequest } from "../engine/protocol.js" */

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
