// The best scores, which follow from the saved games.

import { Topic } from "../base/async.js";
import { entriesOf, transact } from "../store/database.js";
import * as games from "../store/games.js";
import { bestKey, looksWhole } from "../store/summary.js";
import { hearOtherTabs, tellOtherTabs } from "../store/tabs.js";
import { resultsOfOne } from "./results.js";

/** @import { GameSummary } from "../store/summary.js" */
/** @import { Game } from "./game.js" */

/** @typedef {[key: string, score: number]} Score Its key is a `bestKey`. */

/** @param {unknown} summary @returns {Score[]} */
const scoresOf = (summary) =>
  looksWhole(summary) ? resultsOfOne(summary).map((result) => [bestKey(result), result.state.score]) : [];

export class Bests {
  /** @type {Topic} */
  changed = new Topic();
  /** Scores that release 0.1 stored, whose games are gone. @type {Score[]} */
  gameless = [];
  /** By the game's id. @type {Map<string, Score[]>} */
  #saved = new Map();
  #inMemory;

  /** @param {() => Game[]} inMemory The games that storage may be behind. */
  constructor(inMemory) {
    this.#inMemory = inMemory;
    games.changed.subscribe(({ id, summary }) => {
      this.#saved.set(id, scoresOf(summary));
      this.changed.publish();
    });
    const reload = () => this.load().catch(() => {});
    hearOtherTabs("bests", reload);
    // A page that was put to sleep has missed what the other tabs said.
    addEventListener("focus", reload);
  }

  /** @param {string} key @param {string} [leftOut] The id of a game. */
  of(key, leftOut) {
    let best = 0;
    const weigh = (/** @type {Score[]} */ scores) => {
      for (const [other, score] of scores) if (other === key && score > best) best = score;
    };
    weigh(this.gameless);
    for (const [id, scores] of this.#saved) if (id !== leftOut) weigh(scores);
    for (const game of this.#inMemory()) if (game.id !== leftOut) weigh(scoresOf(game.summary("")));
    return best;
  }

  /** Whether a best score would fall without it. @param {GameSummary} game */
  restOn(game) {
    return scoresOf(game).some(([key, score]) => score > this.of(key, game.id));
  }

  /** Takes in a backup's scores. @param {Score[]} scores */
  async merge(scores) {
    await this.load(scores);
    tellOtherTabs("bests", null);
  }

  /** A stored score that a saved game has made is dropped, so that it goes when the game does. @param {Score[]} [more] */
  async load(more = []) {
    [this.#saved, this.gameless] = await transact("readwrite", async (stores) => {
      const saved = new Map((await entriesOf(stores.games)).map(([id, summary]) => [id, scoresOf(summary)]));
      const made = new Set([...saved.values()].flat().map(String));
      const stored = (await entriesOf(stores.bests)).map(
        ([key, score]) => /** @type {Score} */ ([key, Number(score) || 0]),
      );
      const gameless = new Map(
        [...stored, ...more].filter((score) => !made.has(String(score))).sort((a, b) => a[1] - b[1]),
      );
      for (const [key] of stored) if (!gameless.has(key)) stores.bests.delete(key);
      for (const [key] of more) if (gameless.has(key)) stores.bests.put(gameless.get(key), key);
      return /** @type {const} */ ([saved, Array.from(gameless)]);
    });
    this.changed.publish();
  }
}
