// The daily game is an ordinary game, whose seed spells its day. A day is written as 2026-12-26.

import { t } from "../base/language.js";
import { isClassic } from "../engine/boards.js";
import { firstAttemptOf } from "./results.js";

/** @import { GameRequest } from "../engine/engine.js" */
/** @import { GameSummary } from "../store/summary.js" */

/** A random seed has 32 bits, so none begins like this. Shared links depend on it, so it never changes. */
const SEED_PREFIX = "2048";
const HOUR_MS = 3_600_000;
/** Kiribati's lead over UTC: a friend there may send a link to a day that has begun nowhere else. */
const EARLIEST_ZONE_HOURS = 14;

/** @param {number} time */
const dayInUtc = (time) => new Date(time).toISOString().slice(0, 10);

/** By the player's own calendar. @param {number} time */
export const dayAt = (time) => dayInUtc(time - 60_000 * new Date(time).getTimezoneOffset());

export const today = () => dayAt(Date.now());

/** It counts in UTC, where every day has 24 hours. @param {string} day @param {number} days */
export const dayAfter = (day, days) => dayInUtc(Date.parse(day) + 24 * HOUR_MS * days);

/** @param {string} text */
export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && Date.parse(text) >= 0 && dayAfter(text, 0) === text;

/** It throws, with the cause, unless the day has a game. @param {string} day @returns {GameRequest} */
export function dailyRequest(day) {
  if (!isDay(day)) throw new Error(t("day-spelling", { today: today() }));
  if (day > dayInUtc(Date.now() + EARLIEST_ZONE_HOURS * HOUR_MS)) throw new Error(t("day-not-begun", { day }));
  return { seed: SEED_PREFIX + day.replaceAll("-", "") };
}

/** Null unless it is a daily game. @param {Pick<GameSummary, "setup" | "custom">} game */
export function dayOf({ setup, custom }) {
  const day = String(setup.seed).replace(new RegExp(`^${SEED_PREFIX}(\\d{4})(\\d\\d)(\\d\\d)$`), "$1-$2-$3");
  return isDay(day) && !custom && isClassic(setup) && setup.goal === 2048 ? day : null;
}

/** Of two games on a day's tiles, the one begun first counts, and of two versions of it, the one that got further. @param {GameSummary} a @param {GameSummary} b */
function byClaimToDay(a, b) {
  if (!a.begun && !b.begun) return b.updated - a.updated;
  const [ours, theirs] = [firstAttemptOf(a).state, firstAttemptOf(b).state];
  const lead = (a.begun?.at ?? 0) - (b.begun?.at ?? 0);
  return lead || Number(theirs.over) - Number(ours.over) || theirs.moves - ours.moves;
}

/** Each day's game, by its day. @param {GameSummary[]} games */
export function gamesByDay(games) {
  /** @type {Map<string, GameSummary>} */
  const byDay = new Map();
  for (const game of games) {
    const day = game.length > 0 && dayOf(game);
    const rival = day && byDay.get(day);
    if (day && (!rival || byClaimToDay(game, rival) < 0)) byDay.set(day, game);
  }
  return byDay;
}
