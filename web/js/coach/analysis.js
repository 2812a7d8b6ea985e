// The review of one game, as far as it has got.

import { isAbort, messageOf, Topic } from "../async.js";
import * as engine from "../engine/engine.js";
import { Game } from "../game/game.js";

/** @import { GameRecord, Reviewed, Verdict } from "../engine/protocol.js" */

/** @typedef {{ index: number, loss: number, verdict: Verdict }} Finding `index` moves were made before it. */

const MOVES_PER_REQUEST = 4096;

export class Analysis {
  /** @type {Topic} */
  changed = new Topic();
  /** @type {Verdict[]} */
  verdicts = [];
  /** Costliest first. @type {Finding[]} */
  mistakes = [];
  /** Costliest first. @type {Finding[]} */
  badLuck = [];
  /** @type {Reviewed | null} */
  latest = null;
  failure = "";
  /** @type {AbortController | null} */
  #job = null;

  /** @param {GameRecord} record */
  constructor(record) {
    /** A copy, free to be wound back and forth. */
    this.game = new Game(record);
    this.length = this.game.steps.count;
  }

  get isRunning() {
    return this.#job !== null;
  }

  /** Goes on from where it stopped. */
  async run() {
    if (this.#job) return;
    const job = (this.#job = new AbortController());
    this.failure = "";
    this.changed.publish();
    try {
      while (this.verdicts.length < this.length) await this.#reviewSome(job.signal);
    } catch (error) {
      if (!isAbort(error)) this.failure = messageOf(error);
    }
    if (this.#job === job) this.cancel();
  }

  cancel() {
    this.#job?.abort();
    this.#job = null;
    this.changed.publish();
  }

  /** @param {AbortSignal} signal */
  async #reviewSome(signal) {
    const { setup, start, steps } = this.game;
    const [done, { position, tally }] = [this.verdicts.length, this.latest ?? { position: { setup, state: start } }];
    const reviewed = await engine.review(
      position,
      steps.slice(done, done + MOVES_PER_REQUEST),
      tally ?? [0, 0],
      signal,
    );
    // The network has arrived at last, and two judges' values do not mix.
    if (this.latest && reviewed.unit !== this.latest.unit) {
      [this.verdicts, this.mistakes, this.badLuck, this.latest] = [[], [], [], null];
      return;
    }
    this.latest = reviewed;
    for (const verdict of reviewed.verdicts) {
      const index = this.verdicts.push(verdict) - 1;
      if (verdict.mistake) this.mistakes.push({ index, loss: verdict.loss ?? 0, verdict });
      if (verdict.badLuck) this.badLuck.push({ index, loss: verdict.badLuck.loss, verdict });
    }
    for (const findings of [this.mistakes, this.badLuck]) findings.sort((a, b) => b.loss - a.loss);
    this.changed.publish();
  }
}
