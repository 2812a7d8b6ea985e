// The time since the last move. It runs from a game's first move to its last, while the board can be seen.

import { keepInTab, keptInTab } from "../store/tab-storage.js";

/** @import { Game } from "./game.js" */

/** @param {Game} game */
const keyOf = ({ id }) => `twenty48.clock ${id}`;

export class Clock {
  /** Up to the last stop. */
  #counted = 0;
  /** Null while it stands still. @type {number | null} */
  #started = null;
  #isCovered = false;
  /** @type {Game | null} */
  #game = null;

  constructor() {
    addEventListener("pagehide", () => this.#stop());
    addEventListener("pageshow", () => this.#restart());
    document.addEventListener("visibilitychange", () => this.#restart());
  }

  get milliseconds() {
    return Math.round(this.#counted + (this.#started === null ? 0 : performance.now() - this.#started));
  }

  /** After every change. @param {Game} game */
  follow(game) {
    if (game !== this.#game) {
      this.#stop();
      const kept = keptInTab(keyOf(game));
      [this.#game, this.#counted] = [game, kept?.moves === game.steps.count ? kept.milliseconds : 0];
    }
    if (this.#shouldRun !== (this.#started !== null)) this.#restart();
  }

  /** @param {boolean} isCovered */
  cover(isCovered) {
    this.#isCovered = isCovered;
    this.#restart();
  }

  /** Gives the time of a move that is made now. */
  lap() {
    const { milliseconds } = this;
    [this.#counted, this.#started] = [0, null];
    return milliseconds;
  }

  get #shouldRun() {
    return !document.hidden && !this.#isCovered && Boolean(this.#game?.steps.count) && !this.#game?.state.over;
  }

  #stop() {
    if (this.#started === null || !this.#game) return;
    [this.#counted, this.#started] = [this.milliseconds, null];
    keepInTab(keyOf(this.#game), { moves: this.#game.steps.count, milliseconds: this.#counted });
  }

  #restart() {
    this.#stop();
    if (this.#shouldRun) this.#started = performance.now();
  }
}
