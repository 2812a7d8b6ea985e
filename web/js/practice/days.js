// The record of the daily games, and the streak that they make.

import { dayAfter, dayOf, latestOn } from "../game/daily.js";
import { isHelped } from "../store/summary.js";
import { valueOf } from "../view/tile.js";
import * as records from "./records.js";

/** @import { State } from "../engine/protocol.js" */
/** @import { Library } from "../game/library.js" */
/** @import { GameSummary } from "../store/summary.js" */
/** @import { Records, Result } from "./record-kinds.js" */

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeZone: "UTC" });

/** @param {string} day */
export const spelt = (day) => dates.format(Date.parse(day));

/** @param {Library} library @param {string} day */
export async function savedGame(library, day) {
  const id = latestOn(day, await library.summaries());
  return id ? library.find(id) : null;
}

/** @param {State} state @returns {Result} */
export const resultOf = ({ score, cells, moves }) => ({ score, tile: valueOf(Math.max(...cells)), moves });

/**
 * For a game's first move, its win and its end. The first game to end gives the day's result.
 * @param {GameSummary} game @param {string} today When that move was made.
 */
export async function noteDaily(game, today) {
  const [day, { state }] = [dayOf(game), game];
  if (!day) return;
  await records.add("day", day, {
    at: Date.now(),
    isOnTime: today <= day,
    isDone: state.over || state.won,
    result: state.over ? { ...resultOf(state), isHelped: isHelped(game) } : null,
  });
}

/** The days in a row whose game was begun in time, and then won or played out. Today cannot break it. @param {Map<string, Records["day"]>} days @param {string} today */
export function streakOf(days, today) {
  const counts = (/** @type {string} */ day) => Boolean(days.get(day)?.isOnTime && days.get(day)?.isDone);
  const last = counts(today) ? today : dayAfter(today, -1);
  let length = 0;
  while (counts(dayAfter(last, -length))) length++;
  return length;
}
