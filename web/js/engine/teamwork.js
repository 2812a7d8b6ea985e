// Decides when one decision is worth sharing among the static site's workers.

import { THINKING_WORKERS } from "./transport.js";

/** @import { Player } from "./protocol.js" */

/** `key` names a player with its settings and rules. @typedef {{ key: string, budget: Player["budget"] }} Work */

/**
 * For each kind of budget. Quicker decisions would spend more on messages than they save. A search saves less, since each
 * worker has a cache of its own.
 * @type {Record<string, number>}
 */
const SHARED_FROM_MS = { simulations: 3, depth: 20 };

/** Workers that share their moves hand them over this many times less often, since drawing and saving take a core from them. */
export const SHARED_BATCH_STRETCH = 3;

/** Some boards take longer than others, so a shared move may be this much slower before one worker is tried again. */
const TOLERATED_SLOWDOWN = 1.25;

let timedKey = "";
/** That player's last two times for a move on one worker. One alone may include a download. @type {number[]} */
let alone = [];
/** Whether that player has ever had tasks to share, once that has been tried. @type {boolean | undefined} */
let hasTasks;

const usualTime = () => (alone.length < 2 ? 0 : Math.min(...alone));

/** @param {Work} work */
const sharedFrom = ({ budget }) => SHARED_FROM_MS[budget ?? ""] ?? Infinity;

/** @param {Work} work */
export const sharesFor = (work) =>
  work.key === timedKey && hasTasks !== false && usualTime() >= sharedFrom(work) ? THINKING_WORKERS : 1;

/** @param {number} count The notes that a shared decision gave. */
export function noteTasks(count) {
  hasTasks ||= count > 0;
}

/** @param {Work} work @param {number} shares @param {number} milliseconds For one move. */
export function noteTime(work, shares, milliseconds) {
  const hasPaid = milliseconds < TOLERATED_SLOWDOWN * usualTime() && milliseconds > sharedFrom(work) / 2;
  if (work.key !== timedKey) [timedKey, alone, hasTasks] = [work.key, [], undefined];
  if (shares > 1 && !hasPaid) alone = [];
  if (shares === 1) alone = [...alone.slice(-1), milliseconds];
}
