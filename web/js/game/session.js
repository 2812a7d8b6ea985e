// The game on screen. Every change goes through one ordered queue, which never waits for the AI or an animation.

import { Topic } from "../base/async.js";
import { t } from "../base/language.js";
import * as engine from "../engine/engine.js";
import { canBeFollowed } from "../store/summary.js";
import { Clock } from "./clock.js";

/** @import { Advance, Direction, Motion, State } from "../engine/protocol.js" */
/** @import { Marks } from "../store/summary.js" */
/** @import { Game } from "./game.js" */

/**
 * @typedef {object} Change
 * @property {"open" | "move" | "ai" | "undo" | "redo"} cause
 * @property {State} before
 * @property {Motion | null} motion The last move, if the change ended with one.
 */

export class Session {
  /** @type {Topic<Change>} */
  changed = new Topic();
  /** The player asked for something, which outranks whatever the AI is doing. @type {Topic} */
  interrupted = new Topic();
  /** A move that moves nothing was tried. @type {Topic<Direction>} */
  blocked = new Topic();
  /** A new move is about to replace the moves that were taken back. @type {Topic<Game>} */
  branching = new Topic();
  /** The game's marks have changed without a move. @type {Topic} */
  marked = new Topic();
  /** @type {Topic<unknown>} */
  failed = new Topic();
  /** The player has seen the win and plays on. @type {Topic} */
  keptGoing = new Topic();
  /** The goal has just been made. The board waits for `keepGoing`, or a quick player would never see the win. */
  isCelebrating = false;
  clock = new Clock();
  /** Whether the player has seen the AI's opinion of this position. */
  #advised = false;
  #queue = Promise.resolve();
  /** @type {Promise<(Advance | null)[]> | null} */
  #nextMoves = null;

  /** @param {Game} game @param {number} maxMoves */
  constructor(game, maxMoves) {
    this.game = game;
    this.maxMoves = maxMoves;
    this.clock.follow(game);
  }

  /** Why the game can take no more moves, if that is so although it is not over. */
  get fullNotice() {
    if (this.game.state.moves < this.maxMoves) return null;
    return t("game-full", { limit: this.maxMoves });
  }

  /** Resolves once everything that the player has asked for is done. */
  settled() {
    return this.#queue;
  }

  /** Asks what each move would do before a key is pressed, so that the key needs no round trip. */
  lookAhead() {
    if (this.#nextMoves) return this.#nextMoves;
    const nextMoves = engine.look(this.game.position, { ai: this.#advised, undo: this.game.redoable > 0 });
    nextMoves.catch(() => this.#nextMoves === nextMoves && (this.#nextMoves = null));
    return (this.#nextMoves = nextMoves);
  }

  noteHelp() {
    if (!this.game.help.ai && !this.game.marks.hasSeenHelp) this.mark({ hasSeenHelp: true });
  }

  noteAdvice() {
    this.noteHelp();
    if (this.#advised) return;
    this.#advised = true;
    this.#nextMoves = null;
    void this.lookAhead();
  }

  /** @param {Marks} marks */
  mark(marks) {
    this.game.marks = { ...this.game.marks, ...marks };
    this.marked.publish();
  }

  keepGoing() {
    this.isCelebrating = false;
    this.keptGoing.publish();
  }

  /** @param {Direction} direction */
  move(direction) {
    // Keys pressed at a frozen board would all land at once when the engine came back.
    if (!engine.connection.up) return Promise.resolve();
    return this.#enqueue(async () => {
      if (this.isCelebrating) return;
      if (this.fullNotice) throw new engine.Refusal(this.fullNotice);
      const advance = (await this.lookAhead())[engine.DIRECTIONS.indexOf(direction)];
      if (advance) this.#advance("move", advance);
      else this.blocked.publish(direction);
    });
  }

  /** A move made in another program, with the tile that it spawned there. @param {Direction} direction @param {number} cell @param {number} rank */
  place(direction, cell, rank) {
    return this.#enqueue(async () => {
      if (this.fullNotice) throw new engine.Refusal(this.fullNotice);
      if (!canBeFollowed(this.game)) throw new engine.Refusal(t("deals-own-tiles"));
      const help = { ai: this.#advised, undo: this.game.redoable > 0 };
      this.#advance("move", await engine.ask("place", { position: this.game.position, direction, cell, rank, help }));
    });
  }

  undo() {
    return this.#seek("undo", (moves) => moves - 1);
  }

  /** Takes back every move after the first `moves`. @param {number} moves */
  undoTo(moves) {
    return this.#seek("undo", (now) => Math.min(now, moves));
  }

  redo() {
    return this.#seek("redo", (moves) => moves + 1);
  }

  /** @param {"undo" | "redo"} cause @param {(moves: number) => number} target */
  #seek(cause, target) {
    if (!engine.connection.up) return Promise.resolve();
    return this.#enqueue(async () => {
      const { game } = this;
      const [before, moves] = [game.state, target(game.state.moves)];
      if (moves < 0 || moves > game.steps.count) return;
      const motion = await game.seek(moves);
      this.#publish({ cause, before, motion: cause === "redo" ? motion : null });
    });
  }

  /**
   * Makes the AI's moves, unless the position that it thought about has passed.
   * @param {State} from @param {Advance} advance @param {boolean} playsOn A running AI does not stop for its win.
   */
  acceptFromAi(from, advance, playsOn) {
    if (from !== this.game.state || advance.steps === "") return false;
    this.#advance("ai", advance, playsOn);
    return true;
  }

  /** Puts another game on screen, if `find` gives one. @param {() => Promise<Game | null>} find */
  open(find) {
    return this.#enqueue(async () => {
      const [before, game] = [this.game.state, await find()];
      if (!game) return;
      this.game = game;
      this.#publish({ cause: "open", before, motion: null });
    });
  }

  /** @param {"move" | "ai"} cause @param {Advance} advance */
  #advance(cause, advance, playsOn = false) {
    const before = this.game.state;
    if (this.game.redoable > 0) this.branching.publish(this.game);
    const lap = this.clock.lap();
    this.game.advance(advance, cause === "ai", cause === "ai" || this.game.marks.isFollowed ? null : lap);
    const { won, over } = advance.state;
    this.#publish({ cause, before, motion: advance.last }, won && !before.won && (over || !playsOn));
  }

  /** @param {Change} change */
  #publish(change, isCelebrating = false) {
    this.isCelebrating = isCelebrating;
    if (change.cause !== "open") this.game.updated = Date.now();
    this.clock.follow(this.game);
    this.#nextMoves = null;
    this.#advised = false;
    if (change.cause !== "ai") void this.lookAhead();
    this.changed.publish(change);
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.interrupted.publish();
    this.#queue = this.#queue.then(job).catch((error) => this.failed.publish(error));
    return this.#queue;
  }
}
