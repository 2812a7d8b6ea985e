// What a player's games come to. Best, the statistics, Progress and the streak all start here, and store nothing.

import { isDone, isPlayersOwn, isState, openingOf } from "../store/summary.js";

/** @import { GameSummary } from "../store/summary.js" */

/** A game as it counts. `isPart` marks the part of a helped game that was played alone. @typedef {GameSummary & { isPart?: boolean }} Result */

/** To take moves back takes nothing from what a game has reached. @param {GameSummary} game @returns {Result} */
export const atEnd = (game) => (isState(game.end) ? { ...game, state: game.end } : game);

/** Help takes nothing from what was reached before it. @param {GameSummary} game @returns {Result | null} */
export const asPlayedAlone = (game) =>
  isState(game.alone) && isPlayersOwn(game)
    ? { ...game, state: game.alone, help: { ai: false, undo: false }, isPart: true }
    : null;

/** @param {GameSummary} game */
export const resultsOfOne = (game) => [atEnd(game), asPlayedAlone(game) ?? []].flat();

/** @param {Result} result */
const placeReached = (result) => `${openingOf(result)} ${result.state.moves} ${result.state.score}`;

/** In the order of the games. A part that has been kept as a game of its own counts once. @param {GameSummary[]} games */
export function resultsOf(games) {
  const results = games.flatMap(resultsOfOne).filter(({ state }) => state.moves > 0);
  const counted = new Set(results.filter(({ isPart, help }) => !isPart && !help.ai && !help.undo).map(placeReached));
  return results.filter(
    (result) => !result.isPart || (!counted.has(placeReached(result)) && counted.add(placeReached(result))),
  );
}

/** The player's own. A win counts, even if the game goes on. @param {GameSummary[]} games */
export const finishedOf = (games) => resultsOf(games).filter((result) => isDone(result.state) && isPlayersOwn(result));

/** @param {GameSummary} game */
export const isDoneWithoutAi = (game) => game.isDoneWithoutAi === true || (!game.help.ai && isDone(atEnd(game).state));
