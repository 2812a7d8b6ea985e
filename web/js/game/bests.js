// The best scores, which follow from the saved games.

import { Topic } from "../base/async.js";
import { sizeOf } from "../engine/boards.js";
import { entriesOf, transact } from "../store/database.js";
import * as games from "../store/games.js";
import { bestKey, isPlayersOwn, looksWhole } from "../store/summary.js";
import { hearOtherTabs, tellOtherTabs } from "../store/tabs.js";
import { resultsOf, resultsOfOne } from "./results.js";

/** @import { GameSummary } from "../store/summary.js" */
/** @import { Game } from "./game.js" */

/** @typedef {[key: string, score: number]} Score Its key is a `bestKey`. */

/** @param {unknown} summary @returns {Score[]} */
const scoresOf = (summary) =>
  looksWhole(summary) ? resultsOfOne(summary).map((result) => [bestKey(result), result.state.score]) : [];

/** @param {IDBObjectStore} store @returns {Promise<Score[]>} */
const storedIn = async (store) => (await entriesOf(store)).map(([key, score]) => [key, Number(score) || 0]);

export class Bests {
  /** @type {Topic} */
  changed = new Topic();
  /** Scores that release 0.1 stored, whose games are gone. @type {Score[]} */
  gameless = [];
  /** By the game's id. @type {Map<string, { scores: Score[], summary: unknown }>} */
  #saved = new Map();
  #inMemory;

  /** @param {() => Game[]} inMemory The games that storage may be behind. */
  constructor(inMemory) {
    this.#inMemory = inMemory;
    games.changed.subscribe(({ id, summary }) => {
      this.#saved.set(id, { scores: scoresOf(summary), summary });
      this.changed.publish();
    });
    const reload = () => this.#read().catch(() => {});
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
    for (const [id, { scores }] of this.#saved) if (id !== leftOut) weigh(scores);
    for (const game of this.#inMemory()) if (game.id !== leftOut) weigh(scoresOf(game.summary("")));
    return best;
  }

  /** Of the tiles that the player has made without the AI, in other games on a board of this size. @param {Game} game */
  largestRank({ id, setup }) {
    const others = [...this.#saved.values()].map(({ summary }) => summary).filter(looksWhole);
    const isRival = (/** @type {GameSummary} */ other) =>
      other.id !== id && sizeOf(other.setup) === sizeOf(setup) && isPlayersOwn(other) && !other.help.ai;
    return resultsOf(others, isRival).reduce((rank, { state }) => Math.max(rank, ...state.cells), 0);
  }

  /** Whether a best score would fall without it. @param {GameSummary} game */
  restOn(game) {
    return scoresOf(game).some(([key, score]) => score > this.of(key, game.id));
  }

  /** A stored score that a saved game has made is dropped, so that it goes when the game does. @param {Score[]} [more] From a backup. */
  async load(more = []) {
    await this.#read();
    const made = new Set([...this.#saved.values()].flatMap(({ scores }) => scores).map(String));
    const isGameless = (/** @type {Score} */ score) => !made.has(String(score));
    if (more.length === 0 && this.gameless.every(isGameless)) return;
    await transact("readwrite", async ({ bests }) => {
      const lowestFirst = [...(await storedIn(bests)), ...more].filter(isGameless).sort((a, b) => a[1] - b[1]);
      bests.clear();
      for (const [key, score] of lowestFirst) bests.put(score, key);
    });
    await this.#read();
    tellOtherTabs("bests", null);
  }

  async #read() {
    const [saved, gameless] = await transact("readonly", ({ games, bests }) =>
      Promise.all([entriesOf(games), storedIn(bests)]),
    );
    this.#saved = new Map(saved.map(([id, summary]) => [id, { scores: scoresOf(summary), summary }]));
    this.gameless = gameless;
    this.changed.publish();
  }
}
