// The graphs of a review: the chance move by move, with its worst moments marked, and luck apart from skill.

import { make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { paragraph, sentence } from "../base/words.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Finding } from "../engine/protocol.js" */
/** @import { Analysis } from "./analysis.js" */

/** As the viewBoxes in index.html. */
const [WIDTH, HEIGHT] = [500, 100];
/** The rest is room for a mark at the top. */
const TOP = 0.92;
const MAX_MARKS = 60;

/** @param {Find} find @param {Analysis} analysis */
export function drawGraph(find, { findings, latest, length }) {
  const { title, heights = [], movesPerColumn = 1, skillAndLuck } = latest?.report.graph ?? {};
  const endOf = (/** @type {number} */ column) => WIDTH * Math.min(1, ((column + 1) * movesPerColumn) / length);
  const stairs = (/** @type {number[]} */ shares) =>
    shares.map((share, column) => `V${HEIGHT * (1 - share)}H${endOf(column)}`).join("");
  const area = (/** @type {number[]} */ shares) => `M0 ${HEIGHT}${stairs(shares)}V${HEIGHT}z`;
  const trace = (/** @type {string} */ selector, /** @type {string} */ outline) =>
    find("graphs").querySelector(selector)?.setAttribute("d", outline);
  trace("#graph path", area(heights.map((height) => TOP * (height ?? 0))));
  trace("#graph .unjudged", area(heights.map((height) => Number(height === null))));

  const [skill = [], luck = []] = skillAndLuck ?? [];
  const line = (/** @type {number[]} */ shares) =>
    `M0 ${HEIGHT / 2}${stairs(shares.map((share) => 0.02 + 0.96 * share))}`;
  trace("#totals .mistake", line(skill));
  trace("#totals .luck", line(luck));

  const mark = (/** @type {Finding} */ { number, kind }) => {
    const element = make("i", { className: kind });
    element.style.left = `${(100 * (number - 0.5)) / length}%`;
    element.style.bottom = `${100 * TOP * (heights[Math.floor((number - 1) / movesPerColumn)] ?? 0)}%`;
    return element;
  };
  const grave = findings.mistakes.filter(({ kind }) => kind !== "inaccuracy");
  const marked = [findings.badLuck, findings.risky, grave].flatMap((ranked) => ranked.slice(0, MAX_MARKS).reverse());
  find("graph-marks").replaceChildren(...marked.map(mark));

  const legend = skillAndLuck ? t("legend-judged") : t("legend-risky");
  const gaps = heights.includes(null) && t("pale-stretches");
  setText(find("graph-caption"), title ? paragraph([sentence(title), gaps, legend]) : "");
  find("totals").hidden = !skillAndLuck;
  setText(find("luck-note"), latest?.report.aboutLuck ?? "");
}
