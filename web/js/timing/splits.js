// Times as they are read, and the best time to each tile.

import { locale } from "../base/language.js";
import { isHelped, isPlayersOwn, marksOf } from "../store/summary.js";

/** @import { GameSummary } from "../store/summary.js" */

/** Smaller tiles come too soon to be worth a split. */
export const LEAST_SPLIT_RANK = 5;

/** So that the difference of two times is what a reader would work out. @param {number} milliseconds */
export const asShown = (milliseconds) => milliseconds - (milliseconds % 100);

/** As 1:02.3, or 1:01:02.3. @param {number} milliseconds */
export function clockTime(milliseconds) {
  const tenths = Math.floor(milliseconds / 100);
  const seconds = ((tenths % 600) / 10).toLocaleString(locale, { minimumIntegerDigits: 2, minimumFractionDigits: 1 });
  const [hours, minutes] = [Math.floor(tenths / 36_000), Math.floor(tenths / 600) % 60];
  return hours > 0 ? `${hours}:${String(minutes).padStart(2, "0")}:${seconds}` : `${minutes}:${seconds}`;
}

/** An imported position is part of the way there already. @param {GameSummary} game */
const isFromTheStart = ({ start }) => start.score === 0 && start.cells.filter(Boolean).length <= 2;

/** By rank, lowest first. Only what was reached without help counts. @param {GameSummary[]} games */
export function bestTimes(games) {
  /** @type {Map<number, number>} */
  const best = new Map();
  for (const game of games.filter((game) => isPlayersOwn(game) && isFromTheStart(game))) {
    for (const { rank, milliseconds } of marksOf(game)[isHelped(game) ? "splitsAlone" : "splits"] ?? [])
      if (rank >= LEAST_SPLIT_RANK) best.set(rank, Math.min(milliseconds, best.get(rank) ?? Infinity));
  }
  return new Map([...best].sort(([a], [b]) => a - b));
}
