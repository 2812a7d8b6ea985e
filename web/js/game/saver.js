// Keeps storage up to date with the games in play, without ever making the player wait.

import { Topic, whenPageMayEnd } from "../base/async.js";
import { hasEverOpened } from "../store/database.js";
import * as games from "../store/games.js";
import * as journal from "../store/journal.js";
import { STEPS_PER_CHUNK } from "../store/schema.js";
import { randomId } from "./game.js";
import { Steps } from "./steps.js";

/** @import { Revision } from "../store/games.js" */
/** @import { Game } from "./game.js" */

/** @typedef {"full" | "blocked" | "interrupted"} Trouble After an interruption, a reload brings every move back. */

/** A save that takes longer may never finish, so the moves go to the journal too. */
const STALLED_MS = 1000;
/** A longer entry is too slow to write after every move, and waits until the page is hidden. */
const MAX_EAGER_CHUNKS = 64;

export class Saver {
  /** @type {Topic<Trouble>} */
  failed = new Topic();
  /** Saving works again, and nothing is left unsaved. @type {Topic} */
  recovered = new Topic();
  /** Another tab had changed the game, so this version went on under a new id. Null for one from the journal. @type {Topic<Game | null>} */
  forked = new Topic();
  /** @type {Topic} */
  saved = new Topic();
  /** Games whose last save failed. They are tried again with the next one. @type {Set<Game>} */
  unsaved = new Set();
  /** The game that the player last moved in. @type {Game | null} */
  current = null;
  /** @type {Set<Game>} */
  #waiting = new Set();
  /** @type {Set<Game>} */
  #journaled = new Set();
  /** @type {{ game: Game, firstChunk: number } | null} */
  #inFlight = null;
  #isStalled = false;
  #hasReported = false;
  /** @type {Promise<void> | null} */
  #draining = null;

  /** Finishes the saves that an earlier page left in the journal. */
  async recover() {
    whenPageMayEnd(() => this.#journal());
    const report = (/** @type {unknown} */ error) => this.report(error);
    for (const { revision, done } of journal.read()) await this.#finish(revision).then(done, report);
  }

  /** @param {Game} game */
  save(game) {
    for (const waiting of [...this.unsaved, game]) this.#waiting.add(waiting);
    if (this.unsaved.size > 0 || this.#isStalled) this.#journal(MAX_EAGER_CHUNKS);
    this.#draining ??= this.#drain();
  }

  /** Stops trying to save a game that is to be deleted. @param {Game} game */
  abandon(game) {
    this.#waiting.delete(game);
    this.unsaved.delete(game);
    this.#clearJournal(game);
  }

  /** Resolves once every save asked for so far has been tried. */
  async settled() {
    await this.#draining;
  }

  /** @param {Game} game */
  isBehind(game) {
    return this.#waiting.has(game) || this.unsaved.has(game) || this.#inFlight?.game === game;
  }

  /** Says that storage has failed, and why. @param {unknown} error */
  report(error) {
    this.#hasReported = true;
    const isJournaled = this.#journal(MAX_EAGER_CHUNKS);
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    this.failed.publish(isFull ? "full" : hasEverOpened() && isJournaled ? "interrupted" : "blocked");
  }

  /** @param {Revision} revision */
  async #finish(revision) {
    const { summary, firstChunk, chunks } = revision;
    if ((await games.write(revision)) === "changed") {
      // The game has moved on. Unless it did so through these very moves, they become a game of their own.
      const { steps: stored, times: storedTimes } = await games.read(summary.id);
      const earlier = Array.from({ length: firstChunk * STEPS_PER_CHUNK }, (_, move) => storedTimes[move] ?? null);
      const times = revision.times?.length ? [...earlier, ...revision.times] : storedTimes.slice(0, earlier.length);
      const whole = [...new Steps(stored).chunks.slice(0, firstChunk), ...chunks];
      const copy = { summary: { ...summary, id: randomId() }, follows: [], firstChunk: 0, chunks: whole, times };
      if (stored.startsWith(whole.join(""))) return;
      await games.write(copy);
      this.forked.publish(null);
    }
  }

  async #drain() {
    // A Set visits what is added while it is being walked, so moves made meanwhile share the next save.
    for (const game of this.#waiting) {
      this.#waiting.delete(game);
      await this.#write(game);
    }
    this.#draining = null;
    this.saved.publish();
  }

  /** @param {Game} game */
  async #write(game) {
    const revision = this.#revise(game);
    this.#inFlight = { game, firstChunk: revision.firstChunk };
    const watchdog = setTimeout(() => {
      this.#isStalled = true;
      this.#journal(MAX_EAGER_CHUNKS);
    }, STALLED_MS);
    try {
      const outcome = await games.write(revision);
      this.#inFlight = null;
      if (outcome === "written") game.stamp = revision.summary.stamp;
      else this.#saveAnew(game, outcome === "changed");
      if (!this.#waiting.has(game)) this.#clearJournal(game);
      this.unsaved.delete(game);
      if (this.#hasReported && this.unsaved.size === 0) this.recovered.publish();
      this.#hasReported &&= this.unsaved.size > 0;
    } catch (error) {
      this.#inFlight = null;
      game.steps.markChanged(revision.firstChunk);
      // A new connection often mends it, so the first failure is tried again before the player is told.
      const isFirstFailure = !this.unsaved.has(game);
      this.unsaved.add(game);
      if (isFirstFailure) this.save(game);
      else this.report(error);
    }
    clearTimeout(watchdog);
    this.#isStalled = false;
  }

  /** @param {Game} game @param {boolean} isFork Its id now belongs to another tab's version. */
  #saveAnew(game, isFork) {
    game.steps.markChanged(0);
    this.#waiting.add(game);
    if (!isFork) return;
    this.#clearJournal(game);
    Object.assign(game, { id: randomId(), stamp: "" });
    this.forked.publish(game);
  }

  /** Writes down all that may not be saved yet, and says whether that worked. */
  #journal(maxChunks = Infinity) {
    const flight = this.#inFlight;
    flight?.game.steps.markChanged(flight.firstChunk);
    let isWhole = true;
    for (const game of new Set([...this.#waiting, ...this.unsaved, ...(flight ? [flight.game] : [])])) {
      const revision = this.#revise(game);
      // If the page lives on, it saves these moves as usual.
      game.steps.markChanged(revision.firstChunk);
      if (revision.chunks.length <= maxChunks && journal.write(game.writer, revision)) this.#journaled.add(game);
      else isWhole = false;
    }
    return isWhole;
  }

  /** @param {Game} game */
  #clearJournal(game) {
    if (this.#journaled.delete(game)) journal.remove(game.writer);
  }

  /** @param {Game} game @returns {Revision} */
  #revise(game) {
    const firstChunk = game.steps.takeChanges();
    const [summary, chunks] = [game.summary(game.nextStamp()), game.steps.chunks.slice(firstChunk)];
    const times = game.milliseconds.slice(firstChunk * STEPS_PER_CHUNK);
    return { summary, follows: [game.stamp], firstChunk, chunks, times, isCurrent: game === this.current };
  }
}
