// What a review has found so far, ranked as it arrives, so that drawing it costs the same however long the game.

/** @import { Finding, Reviewed, Verdict } from "../engine/protocol.js" */

/** Of each kind. The rest are counted, and can be found in the replay. */
const MAX_RANKED = 1000;

export class Findings {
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
