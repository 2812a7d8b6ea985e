// How each daily game stands, and the streak that they make. It follows from the saved games.

import { locale } from "../base/language.js";
import { dayAfter, dayAt, gamesByDay } from "../game/daily.js";
import { firstAttemptOf, isDoneWithoutAi } from "../game/results.js";
import { isDone, isHelped } from "../store/summary.js";
import { valueOf } from "../view/tile.js";
import * as records from "./records.js";

/** @import { State } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { GameSummary } from "../store/summary.js" */
/** @import { Records, Result } from "./record-kinds.js" */

/**
 * @typedef {object} Day
 * @property {GameSummary | null} game As far as it counts.
 * @property {(Result & { isHelped: boolean }) | null} result So far.
 * @property {boolean} isDone It has been won or lost.
 * @property {boolean} isOver
 * @property {"late" | "helped" | null} flaw Why it cannot join a streak.
 */

/** @param {string} day */
export const spelt = (day) => new Date(day).toLocaleDateString(locale, { dateStyle: "full", timeZone: "UTC" });

/** @param {State} state @returns {Result} */
export const resultOf = ({ score, cells, moves }) => ({ score, tile: valueOf(Math.max(...cells)), moves });

/** @param {string} day @param {GameSummary | undefined} saved @param {Records["day"] | undefined} stored What release 0.1 kept of it, which stands. @returns {Day} */
function accountOf(day, saved, stored) {
  const game = saved && firstAttemptOf(saved);
  const isOnTime = stored?.isOnTime || (saved && (saved.begun?.day ?? dayAt(saved.updated)) <= day);
  const isOwnWork = stored?.isDone || !saved?.help.ai || isDoneWithoutAi(saved);
  return {
    // Another version of the game must not stand beside the result.
    game: game && (!stored?.result || stored.result.score === game.state.score) ? game : null,
    result: stored?.result ?? (game ? { ...resultOf(game.state), isHelped: isHelped(game) } : null),
    isDone: Boolean(stored?.isDone || saved?.isDoneWithoutAi || (game && isDone(game.state))),
    isOver: Boolean(stored?.result ?? game?.state.over),
    flaw: !isOnTime ? "late" : !isOwnWork ? "helped" : null,
  };
}

/** The days whose game has been begun. @param {Parts} parts @returns {Promise<Map<string, Day>>} */
export async function allDays({ library, saver }) {
  await saver.settled();
  const [saved, stored] = [gamesByDay(await library.summaries()), await records.all("day")];
  const days = new Set([...saved.keys(), ...stored.keys()]);
  return new Map([...days].map((day) => [day, accountOf(day, saved.get(day), stored.get(day))]));
}

/** The days in a row that were done with no flaw. Today cannot break it. @param {Map<string, Day>} days @param {string} today */
export function streakOf(days, today) {
  const counts = (/** @type {string} */ day) => Boolean(days.get(day)?.isDone && !days.get(day)?.flaw);
  const last = counts(today) ? today : dayAfter(today, -1);
  let length = 0;
  while (counts(dayAfter(last, -length))) length++;
  return length;
}
