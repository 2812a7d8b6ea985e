// How the AI does on a day's tiles.

import * as engine from "../engine/engine.js";
import { dailyRequest } from "../game/daily.js";
import { resultOf } from "./days.js";
import * as records from "./records.js";

/** @import { Result } from "./record-kinds.js" */

/** A fixed depth, and no tables of the user's own, give everyone the same result. This one takes a phone seconds. */
export const RIVAL_DEPTH = 2;
const LIMITS = { maxMoves: 25_000, milliseconds: 200, stopAtRank: null, afterUndo: false };

/** It plays once, and the result is kept. @param {string} day @param {AbortSignal} signal @returns {Promise<Result>} */
export async function rivalResult(day, signal) {
  const known = (await records.all("rival")).get(day);
  if (known) return known;
  const { position } = await engine.start(dailyRequest(day));
  const player = (await engine.describe(position.setup)).players.find(({ name }) => name === "network");
  if (!player) throw new Error("it has no network");
  /** @type {engine.Thinker} */
  const thinker = {
    player,
    settings: [
      ["depth", RIVAL_DEPTH],
      ["tables", 1],
    ],
  };
  while (!position.state.over) {
    const { advance, thought } = await engine.play(position, thinker, LIMITS, signal);
    // Another player has stood in for it.
    if (thought.note) throw new Error("go online once, so that it can be downloaded");
    position.state = advance.state;
  }
  const result = resultOf(position.state);
  await records.add("rival", day, { ...result, at: Date.now() });
  return result;
}
