// One game: its record, and the place in it where the player stands.

import { t } from "../base/language.js";
import * as engine from "../engine/engine.js";
import { isDone, isTime, marksOf } from "../store/summary.js";
import { today } from "./daily.js";
import { Steps } from "./steps.js";

/** @import { Advance, GameRecord, Position, State } from "../engine/protocol.js" */
/** @import { GameSummary, Marks } from "../store/summary.js" */

const MOVES_BETWEEN_LANDMARKS = 256;
const MOVES_PER_REPLAY = 25_000;

/** @param {(number | null)[]} times */
export const totalTime = (times) => times.reduce((/** @type {number} */ sum, time) => sum + (time ?? 0), 0);

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Game {
  id = randomId();
  /** The stamp of the saved game that this one continues, if it has been saved. */
  stamp = "";
  /** Tells this copy of the game from those in other tabs. */
  writer = randomId();
  #saves = 0;
  /** @type {Marks} */
  marks = {};
  /** When it was dealt or last moved in. */
  updated = Date.now();
  /** Known states, in order, from which any other is a short replay. @type {State[]} */
  #landmarks;

  /** A game that stands at its start. @param {GameRecord} record */
  constructor({ position, custom, steps, help, milliseconds = [], variations = [] }) {
    /** What each move took, up to the last for which that is known. */
    this.milliseconds = [...milliseconds];
    if (variations.length > 0) this.marks = { variations };
    this.setup = position.setup;
    this.start = position.state;
    this.state = position.state;
    /** After its last move, whether or not that has been taken back. */
    this.end = position.state;
    this.custom = custom;
    this.help = help;
    this.steps = new Steps(steps);
    this.#landmarks = [this.start];
  }

  /**
   * Replays a saved game through the rules, so that damage is found now and not in the middle of an undo.
   * @param {GameSummary} summary @param {string} steps @param {(number | null)[]} [times]
   */
  static async restore(summary, steps, times = []) {
    const { id, stamp, updated, setup, start, state, length, custom, help } = summary;
    const game = new Game({ position: { setup, state: start }, custom, steps, help: { ai: help.ai, undo: help.undo } });
    if (game.steps.count !== length || !(state.moves <= length)) throw new Error(t("moves-missing"));
    await game.seek(length);
    await game.seek(state.moves);
    if (game.state.score !== state.score || game.state.cells.join() !== state.cells.join()) {
      throw new Error(t("moves-mismatch"));
    }
    game.steps.takeChanges();
    game.milliseconds = times.slice(0, length).map((time) => (isTime(time) ? time : null));
    return Object.assign(game, { id, stamp, updated, marks: marksOf(summary) });
  }

  get isClaimed() {
    return this.marks.isClaimed === true;
  }

  /** @returns {Position} */
  get position() {
    return { setup: this.setup, state: this.state };
  }

  /** The record of the first `moves` moves, or of all. @returns {GameRecord} */
  record(moves = this.steps.count) {
    const { setup, start, custom, help } = this;
    const [steps, milliseconds] = [this.steps.slice(0, moves), this.milliseconds.slice(0, moves)];
    return {
      position: { setup, state: start },
      custom,
      steps,
      help: { ...help },
      milliseconds,
      variations: this.#variationsWithin(moves),
    };
  }

  /** One that leaves the game later is given the game's moves up to there. @param {number} moves */
  #variationsWithin(moves) {
    return (this.marks.variations ?? []).map(({ from, steps }) =>
      from > moves ? { from: moves, steps: this.steps.slice(moves, from) + steps } : { from, steps },
    );
  }

  /** The time of all its moves, if each has one. */
  get elapsed() {
    const times = this.milliseconds;
    return times.length === this.steps.count && !times.includes(null) ? totalTime(times) : null;
  }

  /** A game that stands at the end of its record. @param {GameRecord} record */
  static async atEnd(record) {
    const game = new Game(record);
    await game.seek(game.steps.count);
    return game;
  }

  /** Another game with all the moves that this one has now. */
  async copy() {
    const { marks, updated } = this;
    return Object.assign(await Game.atEnd(this.record()), { marks, updated });
  }

  /** Moves that have been taken back and can be made again. */
  get redoable() {
    return this.steps.count - this.state.moves;
  }

  nextStamp() {
    return `${this.writer} ${++this.#saves}`;
  }

  /** @param {string} stamp @returns {GameSummary} */
  summary(stamp) {
    const { id, updated, setup, start, state, custom, help } = this;
    const [length, end] = [this.steps.count, this.redoable > 0 && { end: this.end }];
    return { version: 1, id, stamp, updated, setup, start, state, ...end, length, custom, help, ...this.marks };
  }

  /**
   * Makes new moves from the current state, in place of any that were taken back. Only now has anything helped: to see
   * a hint, or to go back and forth over the same moves, changes nothing.
   * @param {Advance} advance @param {boolean} isByAi @param {number | null} milliseconds Since the last move that was made.
   */
  advance({ steps, state }, isByAi, milliseconds) {
    const { help, end } = this;
    const { hasSeenHelp = false, ...marks } = this.marks;
    const wasAlone = !help.ai && !help.undo;
    this.help = { ai: help.ai || isByAi || hasSeenHelp, undo: help.undo || this.redoable > 0 };
    if (this.steps.count === 0) marks.begun = { at: Date.now(), day: today() };
    else if (wasAlone && (this.help.ai || this.help.undo))
      Object.assign(marks, { alone: end, splitsAlone: marks.splits ?? [] });
    else if (end.over) marks.lost ??= end;
    if (!help.ai && isDone(end)) marks.isDoneWithoutAi = true;
    this.marks = marks;
    if (this.redoable > 0) {
      // An undo does not turn the clock back.
      const takenBack = totalTime(this.milliseconds.splice(this.state.moves));
      if (milliseconds !== null) milliseconds += takenBack;
      marks.splits &&= marks.splits.filter(({ move }) => move <= this.state.moves);
      marks.variations &&= this.#variationsWithin(this.state.moves);
      this.steps.truncate(this.state.moves);
      this.#landmarks = this.#landmarks.filter((landmark) => landmark.moves <= this.state.moves);
    }
    while (milliseconds !== null && this.milliseconds.length < state.moves - 1) this.milliseconds.push(null);
    if (milliseconds !== null) this.milliseconds.push(Math.min(milliseconds, 2 ** 32 - 1));
    this.steps.append(steps);
    const rank = Math.max(...state.cells);
    const elapsed = rank > Math.max(...this.state.cells) ? this.elapsed : null;
    if (elapsed !== null) marks.splits = [...(marks.splits ?? []), { rank, move: state.moves, milliseconds: elapsed }];
    this.state = this.end = state;
    this.#remember(state);
  }

  /**
   * Goes to the state after `moves` moves of the record, and returns the last of them.
   * @param {number} moves
   */
  async seek(moves) {
    let state = this.#landmarks.findLast((landmark) => landmark.moves < moves) ?? this.start;
    for (;;) {
      // A long way stops short first, to leave a landmark for the undos that may follow.
      const stop = moves - state.moves > 2 * MOVES_BETWEEN_LANDMARKS ? moves - MOVES_BETWEEN_LANDMARKS : moves;
      const steps = this.steps.slice(state.moves, Math.min(stop, state.moves + MOVES_PER_REPLAY));
      const advance = await engine.ask("replay", { position: { setup: this.setup, state }, steps });
      state = advance.state;
      this.#remember(state);
      if (state.moves >= moves || steps === "") {
        this.state = state;
        if (this.redoable === 0) this.end = state;
        return advance.last;
      }
    }
  }

  /** @param {State} state */
  #remember(state) {
    const index = this.#landmarks.findLastIndex((landmark) => landmark.moves <= state.moves);
    const distance = state.moves - (this.#landmarks[index]?.moves ?? 0);
    if (distance >= MOVES_BETWEEN_LANDMARKS) this.#landmarks.splice(index + 1, 0, state);
  }
}
