// The coach's findings as text.

import { capitalised } from "../dom.js";

/** @import { Figures, Mistake, Setup, Verdict } from "../engine/protocol.js" */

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

/** @param {number} points */
export const exactPoints = (points) =>
  points.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {Pick<Setup, "columns">} size @param {number} cell */
export const placeOf = ({ columns }, cell) => `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`;

/** What a move keeps. @param {Figures} figures @param {number} value */
function describeKept({ goal, isExact }, value) {
  if (!goal) return `the exact points to come at ${exactPoints(value)}`;
  return isExact
    ? `the exact chance of ${goal} at ${exactPercent(value)}`
    : `the chance of ${goal} at ${percent(value)}`;
}

/** What is wrong with the move played, and what is right with the best one. @param {Mistake} mistake */
export const reasonsOf = ({ played, best, reason, merit }) => [
  `Played ${played}: ${reason.text}`,
  `Better was ${best}: ${merit.text}`,
];

/** @param {Verdict} verdict */
export function describeMove({ played, best, figures, mistake, gamble }) {
  const move = capitalised(played);
  if (mistake) return [`${capitalised(mistake.label)}.`, mistake.headline, ...reasonsOf(mistake)].join(" ");
  if (!figures) return gamble?.text ?? `${move}.`;
  return `${move} was ${played === best ? "best" : "good"}: it keeps ${describeKept(figures, figures.played)}.`;
}
