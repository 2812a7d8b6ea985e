// One tile's face. Its colours and picture come from rules that the theme and the pictures add for its rank.

import { make } from "../base/dom.js";

/** @import { Direction } from "../engine/protocol.js" */

/** The engine's largest tile. */
export const MAX_RANK = 46;
const MAX_DIGITS = 7;
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {number} rank */
export const valueOf = (rank) => 2 ** rank;

/** @param {number} rank */
export function makeFace(rank) {
  const full = String(valueOf(rank));
  const label = full.length > MAX_DIGITS ? compact.format(valueOf(rank)) : full;
  return make("div", { className: `face rank-${rank} length-${label.length}` }, make("span", {}, label));
}

/** An arrow stands at the edge that the tiles slide to. @param {Direction} direction @param {"best" | "played"} kind */
export const arrow = (direction, kind) => make("i", { className: `arrow ${direction} ${kind}` });
