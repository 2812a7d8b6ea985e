// Decides when one decision is worth sharing among the static site's workers.

import { THINKING_WORKERS } from "./transport.js";

/** A quicker decision would spend more on messages than it saves. */
const SHARED_FROM_MS = 3;

/** Workers that share their moves hand them over this many times less often, since drawing and saving take a core from them. */
export const SHARED_BATCH_STRETCH = 3;

let player = "";
/** That player's last two times for a move on one worker. One alone may include a download. @type {number[]} */
let alone = [];

const usualTime = () => (alone.length < 2 ? 0 : Math.min(...alone));

/** @param {string} next A player, with its settings and rules. */
export const sharesFor = (next) => (next === player && usualTime() >= SHARED_FROM_MS ? THINKING_WORKERS : 1);

/** @param {string} last @param {number} shares @param {number} milliseconds For one move. */
export function noteTime(last, shares, milliseconds) {
  const hasPaid = milliseconds < 2 * usualTime() && milliseconds > SHARED_FROM_MS / 2;
  if (last !== player || (shares > 1 && !hasPaid)) [player, alone] = [last, []];
  if (shares === 1) alone = [...alone.slice(-1), milliseconds];
}
