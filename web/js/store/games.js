// Saved games and best scores.

import { result, transact } from "./database.js";
import { tellOtherTabs } from "./tabs.js";

/** @import { Stores } from "./database.js" */
/** @import { GameSummary } from "./summary.js" */

/**
 * One save.
 * @typedef {object} Revision
 * @property {GameSummary} summary
 * @property {string[]} follows The stamps of other writers' saves that it may replace.
 * @property {number} firstChunk
 * @property {string[]} chunks They replace all from `firstChunk` on.
 * @property {boolean} [isCurrent] The player has just moved in this game, so a new tab should open it.
 */

/** @param {string} id @param {number} first */
const chunksFrom = (id, first) => IDBKeyRange.bound([id, first], [id, Infinity]);

/** @param {Stores} stores @param {string} id @returns {Promise<string>} */
const stampIn = async (stores, id) => (await result(stores.games.get(id)))?.stamp ?? "";

/** @param {string} stamp As `Game.nextStamp` makes it. */
function parseStamp(stamp) {
  const [writer, number = 0] = stamp.split(" ");
  return { writer, number: Number(number) };
}

/** @param {string} id */
export const stampOf = (id) => transact("readonly", (stores) => stampIn(stores, id));

/**
 * Writes nothing if another tab has changed the game, or if the saved moves that the revision builds on are gone.
 * @param {Revision} revision @returns {Promise<"written" | "changed" | "gone">}
 */
export async function write({ summary, follows, firstChunk, chunks, isCurrent }) {
  const outcome = await transact("readwrite", async (stores) => {
    const stamp = await stampIn(stores, summary.id);
    if (stamp === "" && firstChunk > 0) return "gone";
    // The same writer's save may be there without its knowing: from its journal, or from a write that seemed to fail.
    const [stored, own] = [parseStamp(stamp), parseStamp(summary.stamp)];
    if (stored.writer === own.writer && stored.number >= own.number) return "written";
    if (stored.writer !== own.writer && stamp !== "" && !follows.includes(stamp)) return "changed";
    stores.games.put(summary, summary.id);
    stores.chunks.delete(chunksFrom(summary.id, firstChunk + chunks.length));
    for (const [index, chunk] of chunks.entries()) stores.chunks.put(chunk, [summary.id, firstChunk + index]);
    if (isCurrent) stores.values.put(summary.id, "current");
    return "written";
  });
  if (outcome === "written") tellOtherTabs("saved", summary.id);
  return outcome;
}

/** @param {string} id @returns {Promise<{ summary: GameSummary | undefined, steps: string }>} */
export function read(id) {
  return transact("readonly", async (stores) => ({
    summary: await result(stores.games.get(id)),
    steps: (await result(stores.chunks.getAll(chunksFrom(id, 0)))).join(""),
  }));
}

/** @param {IDBObjectStore} store @returns {Promise<[key: string, value: unknown][]>} */
async function entriesOf(store) {
  const [keys, values] = await Promise.all([result(store.getAllKeys()), result(store.getAll())]);
  return keys.map((key, index) => [String(key), values[index]]);
}

/** Each game's id, and its summary as it was found. */
export const list = () => transact("readonly", ({ games }) => entriesOf(games));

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

/** The ids of games that have failed to load. @returns {Promise<string[]>} */
export const suspects = () => transact("readonly", suspectsIn);

/** @param {Stores} stores @returns {Promise<string[]>} */
const suspectsIn = async (stores) => (await result(stores.values.get("damaged"))) ?? [];

/** @param {string} id */
export function addSuspect(id) {
  return transact("readwrite", async (stores) => {
    stores.values.put([...new Set(await suspectsIn(stores)).add(id)], "damaged");
  });
}

/** @param {string} key @param {number} score */
export const setBest = (key, score) => transact("readwrite", ({ bests }) => void bests.put(score, key));

/** Raises each stored best score that `scores` beats, and gives all of them. @param {Map<string, number>} scores */
export function mergeBests(scores) {
  return transact(scores.size > 0 ? "readwrite" : "readonly", async ({ bests }) => {
    const merged = new Map((await entriesOf(bests)).map(([key, score]) => [key, Number(score) || 0]));
    for (const [key, score] of scores) {
      if (score <= (merged.get(key) ?? 0)) continue;
      merged.set(key, score);
      bests.put(score, key);
    }
    return merged;
  });
}
