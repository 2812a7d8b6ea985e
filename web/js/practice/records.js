// What the player has done in Practice. docs/formats.md describes each kind of record.

import { DIRECTIONS } from "../engine/engine.js";
import { isDay } from "../game/daily.js";
import { result, transact } from "../store/database.js";
import { notify } from "../view/notices.js";

/** @import { Habit, Level } from "../engine/protocol.js" */
/** @import { Exercise } from "./exercise.js" */

/** @typedef {{ score: number, tile: number, moves: number }} Result */

/**
 * Each `at` is the time of the record's last change.
 * @typedef {object} Records
 * @property {{ at: number }} lesson
 * @property {{ at: number, isSolved: boolean }} puzzle
 * @property {{ at: number, exercise: Exercise, played: number, successes: number, tries: number, due: number }} mistake
 * @property {{ at: number, level: Level, accuracy: number | null, habits: HabitCost[] }} review
 * @property {{ at: number, isOnTime: boolean, isDone: boolean, result: (Result & { isHelped: boolean }) | null }} day
 * @property {Result & { at: number }} rival
 * @property {{ at: number, fit: number }} endgame
 */

/** @typedef {{ habit: Habit, title: string, advice: string, count: number, cost: number }} HabitCost */
/** @typedef {keyof Records} Kind */
/** @typedef {[kind: Kind, key: string, record: any]} Entry */

const areCounts = (/** @type {unknown[]} */ ...all) =>
  all.every((count) => Number.isSafeInteger(count) && Number(count) >= 0);
const isTime = (/** @type {any} */ time) => typeof time === "number" && Number.isFinite(new Date(time).getTime());
const isShare = (/** @type {unknown} */ share) => typeof share === "number" && share >= 0 && share <= 1;
const isResult = (/** @type {any} */ result) => areCounts(result.score, result.tile, result.moves);

/** Whether the board and its moves obey the rules is left to the engine. @param {any} exercise */
const isExercise = ({ setup, cells, moves }) =>
  areCounts(setup.rows, setup.columns, ...cells) &&
  cells.length === setup.rows * setup.columns &&
  moves[0].isRight &&
  moves.every((/** @type {any} */ move) => DIRECTIONS.includes(move.direction) && Number.isFinite(move.value));

/** @param {any} habit */
const isHabit = ({ habit, title, advice, count, cost }) =>
  [habit, title, advice].every((text) => typeof text === "string") && areCounts(count) && Number.isFinite(cost);

/** @template {{ at: number }} Record @param {Record} own @param {Record} theirs */
const later = (own, theirs) => (theirs.at > own.at ? theirs : own);

/**
 * What a sound record is, and what two records of the same thing come to.
 * @type {{ [Name in Kind]: { isSound: (record: any, key: string) => boolean, merge: (own: Records[Name], theirs: Records[Name]) => Records[Name] } }}
 */
const KINDS = {
  lesson: { isSound: () => true, merge: later },
  puzzle: {
    isSound: ({ isSolved }) => typeof isSolved === "boolean",
    merge: (own, theirs) => (own.isSolved === theirs.isSolved ? later(own, theirs) : own.isSolved ? own : theirs),
  },
  mistake: {
    isSound: ({ exercise, played, successes, tries, due }) =>
      isExercise(exercise) && areCounts(successes, tries) && [played, due].every(isTime),
    merge: (own, theirs) => (own.tries === theirs.tries ? later(own, theirs) : own.tries > theirs.tries ? own : theirs),
  },
  review: {
    isSound: ({ accuracy, habits }) => (accuracy === null || isShare(accuracy)) && habits.every(isHabit),
    merge: later,
  },
  day: {
    isSound: ({ result }, day) => isDay(day) && (result === null || isResult(result)),
    // The result is that of the game that ended first.
    merge: (own, theirs) => ({
      ...(theirs.result && (!own.result || theirs.at < own.at) ? theirs : own),
      isOnTime: own.isOnTime || theirs.isOnTime,
      isDone: own.isDone || theirs.isDone,
    }),
  },
  rival: { isSound: isResult, merge: later },
  endgame: { isSound: ({ fit }) => isShare(fit), merge: (own, theirs) => (theirs.fit > own.fit ? theirs : own) },
};

/** @param {any} entry @returns {entry is Entry} */
export function isEntry(entry) {
  try {
    const [kind, key, record] = /** @type {Entry} */ (entry);
    return typeof key === "string" && isTime(record.at) && KINDS[kind].isSound(record, key);
  } catch {
    return false;
  }
}

/** Those that storage has refused. They last until the page closes. @type {Map<string, Entry>} */
const unsaved = new Map();

/** @param {IDBKeyRange} [range] @returns {Promise<Entry[]>} */
async function read(range) {
  const stored = await transact("readonly", ({ practice }) => result(practice.getAll(range))).catch(() => []);
  return [...stored, ...unsaved.values()].filter(isEntry);
}

export const everything = () => read();

/** By key. @template {Kind} Name @param {Name} kind @returns {Promise<Map<string, Records[Name]>>} */
export async function all(kind) {
  const entries = await read(IDBKeyRange.bound([kind], [kind, []]));
  return new Map(entries.filter((entry) => entry[0] === kind).map(([, key, record]) => [key, record]));
}

/**
 * Whether it changed. A record that cannot be read is first kept aside.
 * @param {IDBObjectStore} store @param {Kind} kind @param {string} key @param {(known: any) => unknown} change
 */
async function rewrite(store, kind, key, change) {
  const stored = await result(store.get([kind, key]));
  const known = isEntry(stored) ? stored[2] : undefined;
  if (stored !== undefined && !known) store.put({ unreadable: stored }, ["unreadable", kind, key, Date.now()]);
  const record = change(unsaved.get(`${kind} ${key}`)?.[2] ?? known);
  if (record) store.put([kind, key, record], [kind, key]);
  else store.delete([kind, key]);
  return JSON.stringify(record) !== JSON.stringify(known);
}

/**
 * Reads and writes in one transaction, so that two tabs lose nothing of each other's.
 * @template {Kind} Name
 * @param {Name} kind @param {string} key
 * @param {(known: Records[Name] | undefined) => Records[Name] | undefined} change It gives nothing to remove the record.
 */
export async function update(kind, key, change) {
  try {
    await transact("readwrite", ({ practice }) => rewrite(practice, kind, key, change));
    unsaved.delete(`${kind} ${key}`);
  } catch {
    if (unsaved.size === 0)
      notify("unkept", "The browser would not store your practice, so it lasts only until this page closes.");
    unsaved.set(`${kind} ${key}`, [kind, key, change((await all(kind)).get(key))]);
  }
}

/** @param {Kind} kind @param {any} record */
const mergedWith = (kind, record) => (/** @type {any} */ known) => (known ? KINDS[kind].merge(known, record) : record);

/** Adds a record, or merges it with the one that is there. @template {Kind} Name @param {Name} kind @param {string} key @param {Records[Name]} record */
export const add = (kind, key, record) => update(kind, key, mergedWith(kind, record));

/** Takes in a backup's records, all or none, and counts those that changed anything. @param {Entry[]} entries */
export const merge = (entries) =>
  transact("readwrite", async ({ practice }) => {
    let changes = 0;
    for (const [kind, key, record] of entries)
      changes += Number(await rewrite(practice, kind, key, mergedWith(kind, record)));
    return changes;
  });
