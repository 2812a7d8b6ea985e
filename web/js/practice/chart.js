// One figure of each game, in the order in which they were played, with a line through the middle of them.

import { make } from "../base/dom.js";
import { t } from "../base/language.js";
import { dateOf } from "../base/words.js";

/** @typedef {{ value: number, time: number }} Point */

const [WIDTH, HEIGHT] = [500, 100];
/** The line is the median of this many games, and the caption sets the last so many against those before. */
const WINDOW = 10;

/** Of an even number, the lower one, so that a median tile is a tile. @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;

/** @param {"svg" | "path"} tag @param {Record<string, string>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {number[]} values @param {(value: number) => string} show */
function summarise(values, show) {
  if (values.length < 4) return t("so-far", { result: values.map(show).join(t("between-groups")) });
  const count = Math.min(WINDOW, values.length >> 1);
  const [latest, before] = [values.slice(-count), values.slice(-2 * count, -count)];
  return t("typically", { latest: show(median(latest)), count, before: show(median(before)) });
}

/**
 * @param {string} title @param {Point[]} points Oldest first, and at least one.
 * @param {(value: number) => string} show @param {[low: number, high: number]} range
 */
export function chart(title, points, show, [low, high]) {
  const values = points.map(({ value }) => value);
  const place = (/** @type {number} */ value, /** @type {number} */ index) =>
    `${(WIDTH * (index + 0.5)) / values.length} ${(HEIGHT * (high - value)) / (high - low || 1)}`;
  const trend = values.map((_, index) => median(values.slice(Math.max(0, index + 1 - WINDOW), index + 1)));
  const plot = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" });
  plot.append(
    shape("path", {
      class: values.length > 100 ? "dots many" : "dots",
      d: values.map((value, index) => `M${place(value, index)}h0`).join(""),
    }),
    shape("path", { class: "trend", d: `M${trend.map(place).join("L")}` }),
  );
  const [first, last] = [points[0], points.at(-1)].map((point) => dateOf(point?.time));
  const ends = (/** @type {string} */ className, /** @type {(string | undefined)[]} */ ...labels) =>
    make("div", { className }, ...labels.map((label) => make("small", {}, label ?? "")));
  const ariaLabel = t("chart-label", { title, first, last });
  return make(
    "figure",
    { className: "chart" },
    make("figcaption", {}, make("strong", {}, title), " ", make("small", {}, summarise(values, show))),
    make("div", { role: "img", ariaLabel }, ends("scale", show(high), show(low)), plot, ends("days", first, last)),
  );
}
