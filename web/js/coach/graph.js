// The graph of a review: the game's prospects move by move, with its worst moments marked.

import { byId, grouped, make, setText } from "../dom.js";

/** @import { Analysis, Finding } from "./analysis.js" */

/** As the viewBox in index.html. */
const [WIDTH, HEIGHT] = [500, 100];
const MAX_MARKS = 60;

/** Each column shows the lowest of its moves, so that no crisis is missed. @param {Analysis} analysis */
export function drawGraph({ verdicts, length, mistakes, badLuck, latest }) {
  const top = verdicts.reduce((top, { prospects }) => Math.max(top, prospects), 1e-9);
  const columns = Math.min(WIDTH, length);
  /** @type {number[]} */
  const lows = [];
  for (const [index, { prospects }] of verdicts.entries()) {
    const column = Math.floor((index * columns) / length);
    lows[column] = Math.min(lows[column] ?? Infinity, prospects);
  }
  const heightOf = (/** @type {number} */ prospects) => (0.92 * prospects) / top;
  const stairs = lows.map((low, column) => `V${HEIGHT * (1 - heightOf(low))}H${((column + 1) * WIDTH) / columns}`);
  byId("graph")
    .querySelector("path")
    ?.setAttribute("d", `M0 ${HEIGHT}${stairs.join("")}V${HEIGHT}z`);

  const mark = (/** @type {Finding} */ { index, verdict }, /** @type {string} */ kind) => {
    const element = make("i", { className: kind });
    element.style.left = `${(100 * (index + 0.5)) / length}%`;
    element.style.bottom = `${100 * heightOf(verdict.prospects)}%`;
    return element;
  };
  const grave = mistakes.slice(0, MAX_MARKS).filter(({ verdict }) => verdict.mistake?.label !== "inaccuracy");
  byId("graph-marks").replaceChildren(
    ...badLuck.slice(0, MAX_MARKS).map((finding) => mark(finding, "luck")),
    ...grave.reverse().map((finding) => mark(finding, finding.verdict.mistake?.label ?? "")),
  );
  const measure =
    latest?.unit === "points" ? `Points to come, up to ${grouped(Math.round(top))}` : "The board's safety";
  setText(byId("graph-caption"), latest ? `${measure}. ● bad move, ◆ bad luck` : "");
}
