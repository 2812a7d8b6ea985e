// The kinds of record that Practice keeps. docs/formats.md describes them.

import { DIRECTIONS } from "../engine/engine.js";
import { isDay } from "../game/daily.js";

/** @import { Habit, Level } from "../engine/protocol.js" */
/** @import { Exercise } from "./exercise.js" */

/** @typedef {{ score: number, tile: number, moves: number }} Result */

/**
 * Each `at` is the time of the record's last change.
 * @typedef {object} Records
 * @property {{ at: number }} lesson
 * @property {{ at: number, isSolved: boolean }} puzzle
 * @property {{ at: number, exercise: Exercise, played: number, successes: number, tries: number, due: number, isRemoved?: boolean }} mistake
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
  moves.every((/** @type {any} */ move) => DIRECTIONS.includes(move.direction) && Number.isFinite(move.value ?? 0));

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
    merge: (own, theirs) => ({
      ...(own.tries === theirs.tries ? later(own, theirs) : own.tries > theirs.tries ? own : theirs),
      // Of a removal and a restoring, the later stands.
      isRemoved: later(own, theirs).isRemoved ?? own.isRemoved ?? theirs.isRemoved,
    }),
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

/** A change that adds the record, or merges it with a known one. @param {Kind} kind @param {any} record */
export const mergedWith = (kind, record) => (/** @type {any} */ known) =>
  known ? KINDS[kind].merge(known, record) : record;
