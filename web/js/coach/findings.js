// What a review has found so far, summed up as it arrives, so that drawing it costs the same however long the game.

/** @import { BadLuck, Gamble, Mistake, Reviewed, Verdict } from "../engine/protocol.js" */

const MAX_COLUMNS = 500;
/** Of each kind. The rest are counted, and can be found in the replay. */
const MAX_RANKED = 1000;

export class Findings {
  /** @type {Verdict[]} */
  verdicts = [];
  /** Costliest first, as are the next two. @type {Mistake[]} */
  mistakes = [];
  /** @type {BadLuck[]} */
  badLuck = [];
  /** @type {Gamble[]} */
  gambles = [];
  /**
   * The graph's. Each has the lowest height of its moves, so that no crisis is missed, and what the moves and the new
   * tiles have added up to its end, on the way to its goal.
   * @type {{ low: number, skill: number, luck: number }[]}
   */
  columns = [];
  top = 1e-9;
  /** The numbers of the mistakes that the AI made or advised. @type {Set<number>} */
  aided = new Set();

  /** @param {number} length The moves of the whole game. */
  constructor(length) {
    this.length = length;
    this.width = Math.min(MAX_COLUMNS, length);
  }

  /** @param {Reviewed} reviewed */
  add({ verdicts, aided }) {
    for (const number of aided) this.aided.add(number);
    for (const verdict of verdicts) {
      const index = this.verdicts.push(verdict) - 1;
      const place = Math.floor((index * this.width) / this.length);
      const column = (this.columns[place] ??= { skill: 0, luck: 0, ...this.columns.at(-1), low: Infinity });
      column.low = Math.min(column.low, verdict.height);
      if (verdict.goal !== this.verdicts[index - 1]?.goal) column.skill = column.luck = 0;
      column.skill += verdict.skill;
      column.luck += verdict.luck;
      this.top = Math.max(this.top, verdict.height);
      if (verdict.mistake) this.mistakes.push(verdict.mistake);
      if (verdict.badLuck) this.badLuck.push(verdict.badLuck);
      if (verdict.gamble) this.gambles.push(verdict.gamble);
    }
    for (const ranked of [this.mistakes, this.badLuck]) ranked.sort((a, b) => b.loss - a.loss).splice(MAX_RANKED);
    this.gambles.sort((a, b) => b.risk - b.leastRisk - (a.risk - a.leastRisk)).splice(MAX_RANKED);
  }

  /** Or the slip. @param {number} number Counted from 1. */
  mistakeAt(number) {
    const verdict = this.verdicts[number - 1];
    return verdict?.mistake ?? verdict?.slip;
  }
}
