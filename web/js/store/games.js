// Saved games and best scores.

import { isHelped } from "../game/game.js";
import { result, transact } from "./database.js";

/** @import { Setup } from "../engine/protocol.js" */
/** @import { GameSummary } from "../game/game.js" */
/** @import { Stores } from "./database.js" */

/**
 * One save.
 * @typedef {object} Revision
 * @property {GameSummary} summary
 * @property {string[]} follows The stamps that it may replace; "" stands for no saved game.
 * @property {number} firstChunk
 * @property {string[]} chunks They replace all from `firstChunk` on.
 */

/** @param {string} id @param {number} first */
const chunksFrom = (id, first) => IDBKeyRange.bound([id, first], [id, Infinity]);

/** @param {Setup} setup */
export const rulesKey = ({ rows, columns, spawn, goal }) => `${rows}x${columns} ${spawn} ${goal}`;

/** @param {Pick<GameSummary, "setup" | "custom" | "help">} game */
export const bestKey = (game) => `${rulesKey(game.setup)} ${isHelped(game) ? "helped" : "alone"}`;

/** @param {Stores} stores @param {string} id @returns {Promise<string>} */
const stampIn = async (stores, id) => (await result(stores.games.get(id)))?.stamp ?? "";

/** @param {string} id */
export const stampOf = (id) => transact("readonly", (stores) => stampIn(stores, id));

/** Writes nothing and gives false if another tab has changed the game. @param {Revision} revision */
export function write({ summary, follows, firstChunk, chunks }) {
  return transact("readwrite", async (stores) => {
    if (!follows.includes(await stampIn(stores, summary.id))) return false;
    stores.games.put(summary, summary.id);
    stores.chunks.delete(chunksFrom(summary.id, firstChunk + chunks.length));
    for (const [index, chunk] of chunks.entries()) stores.chunks.put(chunk, [summary.id, firstChunk + index]);
    return true;
  });
}

/** @param {string} id @returns {Promise<{ summary: GameSummary | undefined, steps: string }>} */
export function read(id) {
  return transact("readonly", async (stores) => ({
    summary: await result(stores.games.get(id)),
    steps: (await result(stores.chunks.getAll(chunksFrom(id, 0)))).join(""),
  }));
}

/** @returns {Promise<[id: string, summary: unknown][]>} */
export function list() {
  return transact("readonly", async ({ games }) => {
    const [ids, summaries] = await Promise.all([result(games.getAllKeys()), result(games.getAll())]);
    return ids.map((id, index) => [String(id), summaries[index]]);
  });
}

/** @param {string} id @param {string} [stamp] If given, a game that has changed since is kept. */
export function remove(id, stamp) {
  return transact("readwrite", async (stores) => {
    if (stamp !== undefined && stamp !== (await stampIn(stores, id))) return;
    stores.games.delete(id);
    stores.chunks.delete(chunksFrom(id, 0));
  });
}

/** The game that a new tab opens. @returns {Promise<string | undefined>} */
export const currentId = () => transact("readonly", (stores) => result(stores.values.get("current")));

/** @param {string} id */
export const setCurrentId = (id) => transact("readwrite", (stores) => void stores.values.put(id, "current"));

/** Raises each stored best score that `scores` beats, and gives all of them. @param {Map<string, number>} scores */
export function mergeBests(scores) {
  return transact(scores.size > 0 ? "readwrite" : "readonly", async ({ bests }) => {
    const [keys, values] = await Promise.all([result(bests.getAllKeys()), result(bests.getAll())]);
    const merged = new Map(keys.map((key, index) => [String(key), Number(values[index]) || 0]));
    for (const [key, score] of scores) {
      if (score <= (merged.get(key) ?? 0)) continue;
      merged.set(key, score);
      bests.put(score, key);
    }
    return merged;
  });
}
