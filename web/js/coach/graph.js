// The graphs of a review: the chance move by move, with its worst moments marked, and luck apart from skill.

import { grouped, make, setText } from "../dom.js";
import { percent } from "./words.js";

/** @import { Find } from "../dom.js" */
/** @import { Analysis } from "./analysis.js" */

/** As the viewBoxes in index.html. */
const [WIDTH, HEIGHT] = [500, 100];
const MAX_MARKS = 60;

/** @param {Find} find @param {Analysis} analysis */
export function drawGraph(find, { findings, latest }) {
  const { columns, top, width, length, verdicts, mistakes, badLuck, gambles } = findings;
  const stairs = (/** @type {number[]} */ heights) =>
    heights.map((height, column) => `V${HEIGHT * (1 - height)}H${((column + 1) * WIDTH) / width}`).join("");
  const trace = (/** @type {string} */ selector, /** @type {string} */ outline) =>
    find("graphs").querySelector(selector)?.setAttribute("d", outline);
  const heightOf = (/** @type {number} */ value) => (0.92 * value) / top;
  trace("#graph path", `M0 ${HEIGHT}${stairs(columns.map(({ low }) => heightOf(low)))}V${HEIGHT}z`);

  const widest = Math.max(1e-9, ...columns.flatMap(({ skill, luck }) => [Math.abs(skill), Math.abs(luck)]));
  const total = (/** @type {"skill" | "luck"} */ part) =>
    `M0 ${HEIGHT / 2}${stairs(columns.map((column) => 0.5 + (0.48 * column[part]) / widest))}`;
  trace("#totals .mistake", total("skill"));
  trace("#totals .luck", total("luck"));

  const mark = (/** @type {number} */ number, /** @type {string} */ kind) => {
    const element = make("i", { className: kind });
    element.style.left = `${(100 * (number - 0.5)) / length}%`;
    element.style.bottom = `${100 * heightOf(verdicts[number - 1]?.height ?? 0)}%`;
    return element;
  };
  const grave = mistakes.slice(0, MAX_MARKS).filter(({ label }) => label !== "inaccuracy");
  find("graph-marks").replaceChildren(
    ...badLuck.slice(0, MAX_MARKS).map(({ number }) => mark(number, "luck")),
    ...gambles.slice(0, MAX_MARKS).map(({ number }) => mark(number, "mistake")),
    ...grave.reverse().map(({ number, label }) => mark(number, label)),
  );

  const { basis, graphTitle, aboutLuck } = latest?.lessons ?? {};
  const highest = basis === "points" ? grouped(Math.round(top)) : percent(top);
  const legend = basis === "facts" ? "● risky move" : "● bad move, ◆ bad luck";
  setText(find("graph-caption"), latest ? `${graphTitle}, up to ${highest}. ${legend}` : "");
  find("totals").hidden = !latest || basis === "facts";
  setText(find("luck-note"), aboutLuck ?? "");
}
