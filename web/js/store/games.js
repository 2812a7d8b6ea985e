// Saved games.

import { Topic } from "../base/async.js";
import { entriesOf, result, transact } from "./database.js";
import { STEPS_PER_CHUNK } from "./schema.js";
import { hearOtherTabs, tellOtherTabs } from "./tabs.js";

/** @import { Stores } from "./database.js" */
/** @import { GameSummary } from "./summary.js" */

/**
 * One save.
 * @typedef {object} Revision
 * @property {GameSummary} summary
 * @property {string[]} follows The stamps of other writers' saves that it may replace.
 * @property {number} firstChunk
 * @property {string[]} chunks They replace all from `firstChunk` on.
 * @property {(number | null)[]} [times] Of the moves in those chunks, up to the last that has one.
 * @property {boolean} [isCurrent] The player has just moved in this game, so a new tab should open it.
 */

/** A game has been written or, with no summary, removed. @typedef {{ id: string, summary: GameSummary | null }} Change */

/** In any tab. @type {Topic<Change>} */
export const changed = new Topic();
hearOtherTabs("game", (change) => changed.publish(change));

/** @param {Change} change */
function announce(change) {
  changed.publish(change);
  tellOtherTabs("game", change);
}

/** @param {string} id @param {number} first */
const chunksFrom = (id, first) => IDBKeyRange.bound([id, first], [id, Infinity]);

/** @param {string} id */
const timesOf = (id) => `times ${id}`;

/** Earlier chunks may be missing or short. @param {Stores} stores @param {string} id */
async function timesIn({ chunks }, id) {
  const range = chunksFrom(timesOf(id), 0);
  const [keys, found] = await Promise.all([result(chunks.getAllKeys(range)), result(chunks.getAll(range))]);
  /** @type {(number | null)[]} */
  const times = [];
  for (const [place, chunk] of found.entries()) {
    const [, index = 0] = /** @type {number[]} */ (keys[place]);
    while (times.length < index * STEPS_PER_CHUNK) times.push(null);
    if (Array.isArray(chunk)) times.push(...chunk);
  }
  return times;
}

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
export async function write({ summary, follows, firstChunk, chunks, times = [], isCurrent }) {
  const outcome = await transact("readwrite", async (stores) => {
    const stamp = await stampIn(stores, summary.id);
    if (stamp === "" && firstChunk > 0) return "gone";
    // The same writer's save may be there without its knowing: from its journal, or from a write that seemed to fail.
    const [stored, own] = [parseStamp(stamp), parseStamp(summary.stamp)];
    if (stored.writer === own.writer && stored.number >= own.number) return "known";
    if (stored.writer !== own.writer && stamp !== "" && !follows.includes(stamp)) return "changed";
    stores.games.put(summary, summary.id);
    stores.chunks.delete(chunksFrom(summary.id, firstChunk + chunks.length));
    for (const [index, chunk] of chunks.entries()) stores.chunks.put(chunk, [summary.id, firstChunk + index]);
    stores.chunks.delete(chunksFrom(timesOf(summary.id), firstChunk));
    for (let at = 0; at < times.length; at += STEPS_PER_CHUNK)
      stores.chunks.put(times.slice(at, at + STEPS_PER_CHUNK), [
        timesOf(summary.id),
        firstChunk + at / STEPS_PER_CHUNK,
      ]);
    if (isCurrent) stores.values.put(summary.id, "current");
    return "written";
  });
  if (outcome === "written") announce({ id: summary.id, summary });
  return outcome === "known" ? "written" : outcome;
}

/** Stores a damaged game as it is, unless its id is taken, and says whether it did. @param {string} id @param {unknown} summary @param {string[]} chunks */
export function keepDamaged(id, summary, chunks) {
  return transact("readwrite", async (stores) => {
    if ((await result(stores.games.count(id))) > 0) return false;
    stores.games.put(summary, id);
    for (const [index, chunk] of chunks.entries()) stores.chunks.put(chunk, [id, index]);
    await addSuspectIn(stores, id);
    return true;
  });
}

/** @param {string} id @returns {Promise<{ summary: GameSummary | undefined, steps: string, times: (number | null)[] }>} */
export function read(id) {
  return transact("readonly", async (stores) => ({
    summary: await result(stores.games.get(id)),
    steps: (await result(stores.chunks.getAll(chunksFrom(id, 0)))).join(""),
    times: await timesIn(stores, id),
  }));
}

/** Each game's id, and its summary as it was found. */
export const list = () => transact("readonly", ({ games }) => entriesOf(games));

/** @param {string} id @param {string} [stamp] If given, a game that has changed since is kept. */
export async function remove(id, stamp) {
  const isRemoved = await transact("readwrite", async (stores) => {
    if (stamp !== undefined && stamp !== (await stampIn(stores, id))) return false;
    stores.games.delete(id);
    for (const name of [id, timesOf(id)]) stores.chunks.delete(chunksFrom(name, 0));
    return true;
  });
  if (isRemoved) announce({ id, summary: null });
}

/** The game that a new tab opens. @returns {Promise<string | undefined>} */
export const currentId = () => transact("readonly", (stores) => result(stores.values.get("current")));

/** @param {string} id */
export const setCurrentId = (id) => transact("readwrite", (stores) => void stores.values.put(id, "current"));

/** The ids of games that have failed to load. @returns {Promise<string[]>} */
export const suspects = () => transact("readonly", suspectsIn);

/** @param {Stores} stores @returns {Promise<string[]>} */
const suspectsIn = async (stores) => (await result(stores.values.get("damaged"))) ?? [];

/** @param {Stores} stores @param {string} id */
async function addSuspectIn(stores, id) {
  stores.values.put([...new Set(await suspectsIn(stores)).add(id)], "damaged");
}

/** @param {string} id */
export const addSuspect = (id) => transact("readwrite", (stores) => addSuspectIn(stores, id));
