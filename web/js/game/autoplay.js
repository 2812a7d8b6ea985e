// Asks the AI for moves and opinions. To cancel is to abort the request and drop its reply.

import { isAbort, sleep, Topic } from "../base/async.js";
import { t } from "../base/language.js";
import { paragraph } from "../base/words.js";
import * as engine from "../engine/engine.js";

/** @import { Hint, Thought } from "../engine/protocol.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { Consent } from "./consent.js" */
/** @import { CoachLevel } from "./level.js" */
/** @import { Roster } from "./roster.js" */
/** @import { Session } from "./session.js" */

/** A guest's move comes with the coach's opinion. @typedef {{ thought: Thought, played: boolean, opinion?: Hint | null }} Reflection */

/** At speed, one request plays for about two frames. */
const BATCH_MS = 30;
const FASTEST_ANIMATED = 16;

export class Autoplay {
  running = false;
  /** It started, stopped, or began or ceased to think. @type {Topic} */
  changed = new Topic();
  /** Values for the move just played or for the one to come; null once they are out of date. @type {Topic<Reflection | null>} */
  thought = new Topic();
  /** It has won, or stopped by itself. @type {Topic<string>} */
  news = new Topic();
  /** @type {AbortController | null} */
  #job = null;
  #session;
  #settings;
  #roster;
  #level;
  #consent;

  /** @param {{ session: Session, settings: Settings, roster: Roster, level: CoachLevel, consent: Consent }} parts */
  constructor({ session, settings, roster, level, consent }) {
    this.#consent = consent;
    this.#level = level;
    this.#session = session;
    this.#settings = settings;
    this.#roster = roster;
    session.interrupted.subscribe(() => this.pause());
    session.changed.subscribe(({ cause }) => cause === "ai" || this.thought.publish(null));
    settings.watch(["player", "playerSettings", "movesPerSecond", "showValues", "pauseAtRank"], (changes) => {
      if (changes.showValues === false || "player" in changes || "playerSettings" in changes)
        this.thought.publish(null);
      if (this.running) this.play();
      else this.pause();
    });
    this.pause();
  }

  get isThinking() {
    return this.#job !== null;
  }

  get isTooFastToAnimate() {
    return this.running && (this.#settings.values.movesPerSecond || Infinity) > FASTEST_ANIMATED;
  }

  /** Its rank, unless it has been made already. */
  get #tileToPauseAt() {
    const rank = this.#settings.values.pauseAtRank;
    return rank > Math.max(...this.#session.game.state.cells) ? rank : null;
  }

  toggle() {
    if (this.running) this.pause();
    else this.play();
  }

  play() {
    void this.#begin(true, async (signal) => {
      if (this.#consent.allows(() => this.play())) await this.#keepPlaying(signal);
    });
  }

  step() {
    void this.#begin(false, async (signal) => {
      if (!this.#consent.allows(() => this.step())) return;
      const isGuest = (await this.#roster.thinker()).player.needs === "guest";
      await this.#playSome(1, 0, signal);
      // The coach's opinion of a guest's move, or its fault, stays on show.
      if (!isGuest) await this.#advise(signal);
    });
  }

  pause() {
    void this.#begin(false, (signal) => this.#advise(signal));
  }

  /** Replaces the job in progress. @param {boolean} running @param {(signal: AbortSignal) => Promise<void>} work */
  async #begin(running, work) {
    this.#job?.abort();
    const job = new AbortController();
    [this.#job, this.running] = [job, running];
    this.changed.publish();
    try {
      // The session announces an interruption just before it queues the cause.
      await Promise.resolve();
      await this.#session.settled();
      job.signal.throwIfAborted();
      await work(job.signal);
    } catch (error) {
      if (!isAbort(error)) this.#session.failed.publish(error);
    }
    if (this.#job !== job) return;
    [this.#job, this.running] = [null, false];
    void this.#session.lookAhead();
    this.changed.publish();
  }

  /** @param {AbortSignal} signal */
  async #advise(signal) {
    const { game } = this.#session;
    if (!this.#settings.values.showValues || game.state.over) return;
    if (!this.#consent.allows(() => this.pause(), "showValues")) return;
    const thought = await engine.think(game.position, await this.#roster.thinker(), signal);
    this.#session.noteAdvice();
    this.thought.publish({ thought, played: false });
  }

  /** @param {AbortSignal} signal */
  async #keepPlaying(signal) {
    const rate = this.#settings.values.movesPerSecond;
    const batch = rate > 0 ? Math.ceil((rate * BATCH_MS) / 1000) : this.#session.maxMoves;
    for (let due = performance.now(); ;) {
      const [pauseAt, hadWon] = [this.#tileToPauseAt, this.#session.game.state.won];
      const played = await this.#playSome(batch, due, signal);
      const { setup, state } = this.#session.game;
      if (pauseAt !== null && this.#tileToPauseAt === null)
        return this.news.publish(t("ai-paused-at", { tile: 2 ** pauseAt }));
      if (played === 0 || state.over) return;
      if (state.won && !hadWon) this.news.publish(t("ai-made", { goal: setup.goal }));
      // Time lost to slow thinking is not made up with a burst.
      if (rate > 0) due = Math.max(due, performance.now() - BATCH_MS) + (1000 * played) / rate;
    }
  }

  /**
   * Thinks now, but shows the result no sooner than `due`. Returns the number of moves made.
   * @param {number} maxMoves @param {number} due @param {AbortSignal} signal
   */
  async #playSome(maxMoves, due, signal) {
    const { game, fullNotice } = this.#session;
    const { position } = game;
    if (fullNotice) this.news.publish(paragraph([fullNotice, t("the-ai-has-paused")]));
    if (fullNotice || position.state.over) return 0;
    const limits = { maxMoves, milliseconds: BATCH_MS, stopAtRank: this.#tileToPauseAt, afterUndo: game.redoable > 0 };
    const thinker = await this.#roster.thinker();
    const { advance, thought } = await engine.play(position, thinker, limits, signal);
    const isJudged = thinker.player.needs === "guest" && maxMoves === 1 && thought.choice;
    const opinion = isJudged ? await engine.hint(position, await this.#level.on(position.state.cells), signal) : null;
    await sleep(due - performance.now(), signal);
    const isAccepted = this.#session.acceptFromAi(position.state, advance, this.running);
    if (thought.fault) this.thought.publish({ thought, played: false });
    if (thought.fault || !isAccepted) return 0;
    this.thought.publish({ thought, played: true, opinion });
    return advance.state.moves - position.state.moves;
  }
}
