// The review of one game, as far as it has got.

import { isAbort, Topic } from "../base/async.js";
import { messageOf } from "../base/words.js";
import * as engine from "../engine/engine.js";
import { Game } from "../game/game.js";
import { Timeline } from "./timeline.js";

/** @import { Finding, Level, Reviewed, Verdict } from "../engine/protocol.js" */
/** @import { CoachLevel } from "../game/level.js" */

const MOVES_PER_REQUEST = 4096;

/** Of each kind. The rest are counted, and can be found on the analysis board. */
const MAX_RANKED = 1000;

/** Ranked as they arrive, so that drawing them costs the same however long the game. */
class Findings {
  /** @type {Verdict[]} */
  verdicts = [];
  /** The labelled moves. Costliest first, as are the next two. @type {Finding[]} */
  mistakes = [];
  /** @type {Finding[]} */
  risky = [];
  /** @type {Finding[]} */
  badLuck = [];
  /** The numbers of the faults that the AI made or advised. @type {Set<number>} */
  aided = new Set();

  /** @param {Reviewed} reviewed */
  add({ verdicts, aided }) {
    for (const number of aided) this.aided.add(number);
    for (const verdict of verdicts) {
      this.verdicts.push(verdict);
      const finding = verdict.fault?.finding;
      if (finding && finding.kind !== "slip") (finding.kind === "risky" ? this.risky : this.mistakes).push(finding);
      if (verdict.badLuck) this.badLuck.push(verdict.badLuck);
    }
    for (const ranked of [this.mistakes, this.risky, this.badLuck])
      ranked.sort((a, b) => b.loss - a.loss).splice(MAX_RANKED);
  }

  /** @param {number} number Of the move, counted from 1. */
  faultAt(number) {
    return this.verdicts[number - 1]?.fault;
  }
}

export class Analysis {
  /** @type {Topic} */
  changed = new Topic();
  /** @type {Reviewed | null} */
  latest = null;
  failure = "";
  /** @type {AbortController | null} */
  #job = null;
  #end;
  /** @type {Promise<Timeline> | undefined} */
  #timeline;

  /** @param {Game} game It is reviewed up to where it stands. @param {Level | null} level Null for the one that fits it. */
  constructor(game, level) {
    /** A copy, which stays as it is while the game goes on. */
    this.game = new Game(game.record(game.state.moves));
    this.id = game.id;
    this.askedLevel = level;
    this.level = level;
    this.#end = game.position;
    this.length = this.game.steps.count;
    this.findings = new Findings();
  }

  timeline() {
    const { setup, start, steps } = this.game;
    this.#timeline ??= Timeline.of({ setup, state: start }, steps.slice(0, this.length));
    this.#timeline.catch(() => (this.#timeline = undefined));
    return this.#timeline;
  }

  get isRunning() {
    return this.#job !== null;
  }

  get isComplete() {
    return this.findings.verdicts.length === this.length;
  }

  /** Goes on from where it stopped. */
  async run() {
    if (this.#job) return;
    const job = (this.#job = new AbortController());
    this.failure = "";
    this.changed.publish();
    try {
      while (!this.isComplete) await this.#reviewSome(job.signal);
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
    const done = this.findings.verdicts.length;
    const { position, tally } = this.latest ?? { position: { setup, state: start } };
    const next = steps.slice(done, done + MOVES_PER_REQUEST);
    this.level ??= await engine.ask("fit", { position, steps: next, end: this.#end }, signal);
    const reviewed = await engine.review(
      position,
      this.level,
      { steps: next, tally: tally ?? null, thorough: false },
      signal,
    );
    // The network or the table has arrived at last, and two judges' values do not mix.
    if (this.latest && reviewed.note !== this.latest.note) {
      [this.findings, this.latest] = [new Findings(), null];
      return;
    }
    this.latest = reviewed;
    this.findings.add(reviewed);
    this.changed.publish();
  }
}

/** The review and the analysis board share it. @type {Analysis | null} */
let latest = null;

/** The last one, if it is still of this game. @param {Game} game @param {CoachLevel} coachLevel */
export async function reviewOf(game, coachLevel) {
  const level = await coachLevel.of(game);
  const isKnown =
    latest?.id === game.id && latest.game.steps.slice(0, latest.length) === game.steps.slice(0, game.state.moves);
  // A review by a stand-in is made again, since the table may be there by now.
  if (latest && isKnown && latest.askedLevel === level && !latest.latest?.offer) return latest;
  latest?.cancel();
  return (latest = new Analysis(game, level));
}
