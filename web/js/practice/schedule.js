// When a mistake comes back.

/** @import { Records } from "./record-kinds.js" */

const AFTER_A_MISS_MS = 10 * 60_000;
/** After the first success in a row, the second, and so on. */
const DAYS_AFTER_SUCCESS = [1, 3, 7, 21, 60, 180];

/** @param {Records["mistake"]} mistake @param {boolean} isRight @param {number} now @returns {Records["mistake"]} */
export function rescheduled(mistake, isRight, now) {
  const tried = { ...mistake, at: now, tries: mistake.tries + 1 };
  if (!isRight) return { ...tried, successes: 0, due: now + AFTER_A_MISS_MS };
  // A success before its time shows nothing new.
  if (now < mistake.due) return tried;
  const due = new Date(now);
  due.setDate(due.getDate() + (DAYS_AFTER_SUCCESS[Math.min(mistake.successes, DAYS_AFTER_SUCCESS.length - 1)] ?? 0));
  return { ...tried, successes: mistake.successes + 1, due: due.setHours(0, 0, 0, 0) };
}

/** As in "in 10 minutes" or "tomorrow". @param {number} due @param {number} now */
export function describeWait(due, now) {
  const words = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  if (due - now <= AFTER_A_MISS_MS) return words.format(Math.max(1, Math.round((due - now) / 60_000)), "minute");
  return words.format(Math.round((due - new Date(now).setHours(0, 0, 0, 0)) / 86_400_000), "day");
}
