// Figures and sentences as text.

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${count === 1 ? noun : `${noun.replace(/cy$/, "cie")}s`}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const dateOf = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" }).format;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message || error.name : String(error));

/** The engine's notes and errors come with no capital and no full stop. @param {unknown} remark A text or an error. */
export const sentence = (remark) => (remark ? `${capitalised(messageOf(remark))}.` : "");

/** As the command line has it: nothing that can happen is 0%, and nothing uncertain 100%. @param {number} share */
export function percent(share) {
  if (share <= 0 || share >= 0.99999999) return `${Math.round(share) * 100}%`;
  if (share < 0.001) return "under 0.1%";
  return `${share < 0.0995 ? (share * 100).toFixed(1) : Math.min(99, Math.round(share * 100))}%`;
}

/** An exact chance, with more digits. @param {number} chance */
export function exactPercent(chance) {
  if (chance <= 0 || chance >= 1) return percent(chance);
  return chance < 0.0001 ? "under 0.01%" : `${Math.min(99.99, chance * 100).toFixed(2)}%`;
}

/** @param {number} number @param {number} digits */
export const withDecimals = (number, digits) =>
  number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** @param {number} points */
export const exactPoints = (points) => withDecimals(points, 1);

/** @param {{ columns: number }} size @param {number} cell */
export const placeOf = ({ columns }, cell) => `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;
