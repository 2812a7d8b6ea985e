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

let timedKey = "";
/** That player's last two times for a move on one worker. One alone may include a download. @type {number[]} */
let alone = [];

const usualTime = () => (alone.length < 2 ? 0 : Math.min(...alone));

/** @param {Work} work */
const sharedFrom = ({ budget }) => SHARED_FROM_MS[budget ?? ""] ?? Infinity;

/** @param {Work} work */
export const sharesFor = (work) => (work.key === timedKey && usualTime() >= sharedFrom(work) ? THINKING_WORKERS : 1);

/** @param {Work} work @param {number} shares @param {number} milliseconds For one move. */
export function noteTime(work, shares, milliseconds) {
  const hasPaid = milliseconds < 2 * usualTime() && milliseconds > sharedFrom(work) / 2;
  if (work.key !== timedKey || (shares > 1 && !hasPaid)) [timedKey, alone] = [work.key, []];
  if (shares === 1) alone = [...alone.slice(-1), milliseconds];
}
