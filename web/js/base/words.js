// Figures and sentences as text.

import { capitalised, locale, t } from "./language.js";

/** @import { Messages } from "./language.js" */

/** @typedef {"up" | "right" | "down" | "left"} Direction */
/** @typedef {{ [Id in keyof Messages]: Id extends `count-${infer Noun}` ? Noun : never }[keyof Messages]} Noun */

/** @param {number} number */
export const grouped = (number) => number.toLocaleString(locale);

/** @param {number} count @param {Noun} noun */
export const counted = (count, noun) => t(`count-${noun}`, { count });

/** A move's name, within a sentence. @param {Direction} direction */
export const way = (direction) => t(`way-${direction}`);

/** A move's name, on its own. @param {Direction} direction */
export const wayLabel = (direction) => capitalised(way(direction));

/** Those that are missing are left out. @param {unknown[]} sentences */
export const paragraph = (sentences) => sentences.filter(Boolean).join(t("between-sentences"));

/** Those that are missing are left out. @param {unknown[]} items */
export const listed = (items) => items.filter(Boolean).join(t("between-items"));

/** As in "a, b, and c". @param {string[]} items */
export const allOf = (items) => new Intl.ListFormat(locale).format(items);

/** @param {number | undefined} time */
export const dateOf = (time) => new Intl.DateTimeFormat(locale, { dateStyle: "medium" }).format(time);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message || error.name : String(error));

/** The engine's notes and errors come with no capital and no full stop. @param {unknown} remark A text or an error. */
export const sentence = (remark) => (remark ? t("sentence", { text: capitalised(messageOf(remark)) }) : "");

/** @param {number} number @param {number} digits */
export const withDecimals = (number, digits) =>
  number.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** As the command line has it: nothing that can happen is 0%, and nothing uncertain 100%. @param {number} share */
export function percent(share) {
  if (share <= 0 || share >= 0.99999999) return `${Math.round(share) * 100}%`;
  if (share < 0.001) return t("under", { percent: withDecimals(0.1, 1) });
  return `${share < 0.0995 ? withDecimals(share * 100, 1) : Math.min(99, Math.round(share * 100))}%`;
}

/** An exact chance, with more digits. @param {number} chance */
export function exactPercent(chance) {
  if (chance <= 0 || chance >= 1) return percent(chance);
  if (chance < 0.0001) return t("under", { percent: withDecimals(0.01, 2) });
  return `${withDecimals(Math.min(99.99, chance * 100), 2)}%`;
}

/** @param {number} points */
export const exactPoints = (points) => withDecimals(points, 1);

/** @param {{ columns: number }} size @param {number} cell */
export const placeOf = ({ columns }, cell) =>
  t("place", { row: Math.floor(cell / columns) + 1, column: (cell % columns) + 1 });
