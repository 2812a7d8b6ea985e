// Keeps storage up to date with the games in play, without ever making the player wait.

import { Topic } from "../async.js";
import { randomId } from "../game/game.js";
import { Steps } from "../game/steps.js";
import * as games from "./games.js";

/** @import { Game } from "../game/game.js" */
/** @import { Revision } from "./games.js" */

const JOURNAL_PREFIX = "twenty48.unsaved.";

export class Saver {
  /** @type {Topic<unknown>} */
  failed = new Topic();
  /** Saving works again, and nothing is left unsaved. @type {Topic} */
  recovered = new Topic();
  /** Another tab had changed the game, so this tab's version went on under a new id. @type {Topic<Game>} */
  forked = new Topic();
  /** Best scores by `bestKey`. @type {Map<string, number>} */
  bests = new Map();
  /** @type {Map<string, number>} */
  #unsavedBests = new Map();
  /** @type {Set<Game>} */
  #waiting = new Set();
  /** Games whose last save failed. They are tried again with the next one. @type {Set<Game>} */
  unsaved = new Set();
  /** @type {{ game: Game, revision: Revision } | null} */
  #inFlight = null;
  /** @type {Promise<void> | null} */
  #draining = null;

  /** Finishes the saves that a closing page left in its journal, and reads the best scores. */
  async recover() {
    addEventListener("pagehide", () => this.#journal());
    const report = (/** @type {unknown} */ error) => this.failed.publish(error);
    for (const [key, revision] of readJournal()) await this.#finish(key, revision).catch(report);
    await this.#saveBests().catch(report);
  }

  /** @param {string} key @param {Revision} revision */
  async #finish(key, revision) {
    const { summary, firstChunk, chunks } = revision;
    this.#raiseBest(summary);
    if (!(await games.write(revision))) {
      // The game has moved on. Unless it did so through these very moves, they become a game of their own.
      const stored = (await games.read(summary.id)).steps;
      const whole = [...new Steps(stored).chunks.slice(0, firstChunk), ...chunks];
      const copy = { summary: { ...summary, id: randomId() }, follows: [""], firstChunk: 0, chunks: whole };
      if (stored && !stored.startsWith(whole.join(""))) await games.write(copy);
    }
    localStorage.removeItem(key);
  }

  /** @param {Game} game */
  save(game) {
    this.#raiseBest(game);
    for (const waiting of [...this.unsaved, game]) this.#waiting.add(waiting);
    this.#draining ??= this.#drain();
  }

  /** Resolves once every save asked for so far has been tried. */
  async settled() {
    await this.#draining;
  }

  /** @param {Game} game */
  isBehind(game) {
    return this.#waiting.has(game) || this.unsaved.has(game) || this.#inFlight?.game === game;
  }

  /** @param {Pick<Game, "setup" | "custom" | "help" | "state">} game */
  #raiseBest(game) {
    const key = games.bestKey(game);
    if (game.state.score <= (this.bests.get(key) ?? 0)) return;
    this.bests.set(key, game.state.score);
    this.#unsavedBests.set(key, game.state.score);
  }

  async #saveBests() {
    const stored = await games.mergeBests(new Map(this.#unsavedBests));
    for (const [key, score] of stored) {
      if (score < (this.bests.get(key) ?? 0)) continue;
      this.bests.set(key, score);
      this.#unsavedBests.delete(key);
    }
  }

  async #drain() {
    // A Set visits what is added while it is being walked, so moves made meanwhile share the next save.
    for (const game of this.#waiting) {
      this.#waiting.delete(game);
      await this.#write(game);
    }
    this.#draining = null;
  }

  /** @param {Game} game */
  async #write(game) {
    const revision = revise(game, [game.stamp]);
    this.#inFlight = { game, revision };
    try {
      if (await games.write(revision)) {
        game.stamp = revision.summary.stamp;
      } else {
        Object.assign(game, { id: randomId(), stamp: "" }).steps.markChanged(0);
        this.#waiting.add(game);
        this.forked.publish(game);
      }
      if (this.#unsavedBests.size > 0) await this.#saveBests();
      if (this.unsaved.delete(game) && this.unsaved.size === 0) this.recovered.publish();
    } catch (error) {
      game.steps.markChanged(revision.firstChunk);
      this.unsaved.add(game);
      this.failed.publish(error);
    }
    this.#inFlight = null;
  }

  /** A closing page's transactions are cut off, but localStorage is written at once. */
  #journal() {
    const flight = this.#inFlight;
    for (const game of new Set([...this.#waiting, ...this.unsaved, ...(flight ? [flight.game] : [])])) {
      const follows = [game.stamp];
      if (game === flight?.game) {
        follows.push(flight.revision.summary.stamp);
        game.steps.markChanged(flight.revision.firstChunk);
      }
      const revision = revise(game, follows);
      // The page may yet come back from the browser's cache, and then saves these as usual.
      game.steps.markChanged(revision.firstChunk);
      try {
        localStorage.setItem(JOURNAL_PREFIX + game.id, JSON.stringify(revision));
      } catch {
        // Nobody is left to tell.
      }
    }
  }
}

/** @param {Game} game @param {string[]} follows @returns {Revision} */
function revise(game, follows) {
  const firstChunk = game.steps.takeChanges();
  return { summary: game.summary(randomId()), follows, firstChunk, chunks: game.steps.chunks.slice(firstChunk) };
}

/** @returns {[key: string, revision: Revision][]} */
function readJournal() {
  /** @template T @param {() => T[]} read */
  const orNothing = (read) => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  const keys = orNothing(() => Object.keys(localStorage)).filter((key) => key.startsWith(JOURNAL_PREFIX));
  return keys.flatMap((key) => orNothing(() => [[key, JSON.parse(localStorage.getItem(key) ?? "")]]));
}
