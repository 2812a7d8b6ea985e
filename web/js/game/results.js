// What a player's games come to. Best, the statistics, Progress and the streak all start here, and store nothing.

import { isDone, isHelped, isPlayersOwn, isState, openingOf } from "../store/summary.js";

/** @import { GameSummary } from "../store/summary.js" */

/** A game as it counts. `isPart` marks a place that it has gone on from. @typedef {GameSummary & { isPart?: boolean }} Result */

/** To take moves back takes nothing from what a game has reached. @param {GameSummary} game @returns {Result} */
const atEnd = (game) => (isState(game.end) ? { ...game, state: game.end } : game);

/** Nor does help, or another try. The latest comes first. @param {GameSummary} game @returns {[Result, ...Result[]]} */
export function resultsOfOne(game) {
  const { lost, alone } = game;
  return [
    atEnd(game),
    ...(isState(lost) ? [{ ...game, state: lost, isPart: true }] : []),
    ...(isState(alone) ? [{ ...game, state: alone, help: { ai: false, undo: false }, isPart: true }] : []),
  ];
}

/** @param {Result} result */
const placeOf = (result) => `${openingOf(result)} ${result.state.moves} ${result.state.score} ${isHelped(result)}`;

/**
 * Each game's latest result that is wanted. A part that has also been kept as a game of its own counts once.
 * @param {GameSummary[]} games @param {(result: Result) => boolean} isWanted
 */
export function resultsOf(games, isWanted) {
  const results = games.flatMap(
    (game) => resultsOfOne(game).find((result) => result.state.moves > 0 && isWanted(result)) ?? [],
  );
  const counted = new Set(results.filter(({ isPart }) => !isPart).map(placeOf));
  return results.filter((result) => !result.isPart || (!counted.has(placeOf(result)) && counted.add(placeOf(result))));
}

/** And the player's own. A win counts, even if the game goes on. @param {Result} result */
export const isFinished = (result) => isDone(result.state) && isPlayersOwn(result);

/** Where it was first lost, or else its end. @param {GameSummary} game */
export const firstAttemptOf = (game) => resultsOfOne(game).findLast(({ state }) => state.over) ?? atEnd(game);

/** @param {GameSummary} game */
export const isDoneWithoutAi = (game) => game.isDoneWithoutAi === true || (!game.help.ai && isDone(atEnd(game).state));
