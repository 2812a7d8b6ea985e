// A game with its variations, and a place in them.

import { t } from "../base/language.js";
import { CHARACTERS_PER_STEP } from "../game/steps.js";
import { unionOf } from "../store/summary.js";
import { Timeline } from "./timeline.js";

/** @import { Variation } from "../engine/protocol.js" */

/** `line` has its boards. @typedef {Variation & { line: Timeline }} Branch */

/** They are saved with every move of the game. */
const [MAX_VARIATIONS, MAX_MOVES] = [200, 20_000];

/** The moves with which both begin. @param {Branch} a @param {Branch} b */
export function sharedMoves(a, b) {
  let moves = 0;
  while (
    a.from === b.from &&
    moves < a.line.length &&
    a.line.stepsBetween(moves, moves + 1) === b.line.stepsBetween(moves, moves + 1)
  )
    moves++;
  return moves;
}

export class Tree {
  /** In order, so that those which begin alike stand together. @type {Branch[]} */
  branches = [];
  /** Null on the game's own line. @type {Branch | null} */
  branch = null;

  /** @param {Timeline} game */
  constructor(game) {
    this.game = game;
    this.stages = game.stages();
    /** The moves made on the board that is shown. */
    this.at = game.length;
  }

  /** The last move of the line that is shown. */
  get end() {
    return this.branch ? this.branch.from + this.branch.line.length : this.game.length;
  }

  get isOnGame() {
    return !this.branch || this.at <= this.branch.from;
  }

  get position() {
    return this.branch && !this.isOnGame
      ? this.branch.line.positionAt(this.at - this.branch.from)
      : this.game.positionAt(this.at);
  }

  /** The move that follows in the line that is shown. */
  get next() {
    const { branch, at } = this;
    return branch && at >= branch.from ? branch.line.directionAt(at - branch.from) : this.game.directionAt(at);
  }

  /** @returns {Variation[]} */
  get variations() {
    return this.branches.map(({ from, steps }) => ({ from, steps }));
  }

  /** The steps from where the place leaves the game. */
  get path() {
    return this.branch && !this.isOnGame ? this.branch.line.stepsBetween(0, this.at - this.branch.from) : "";
  }

  /** Going back past a variation's start leaves it. @param {number} moves */
  go(moves) {
    this.at = Math.max(0, Math.min(this.end, moves));
    if (this.branch && this.at < this.branch.from) this.branch = null;
  }

  /** Gives the branch that has these moves, which is made if there is none. @param {Variation} variation */
  async add({ from, steps }) {
    const known = () => this.branches.find((other) => other.from === from && other.steps.startsWith(steps));
    if (!known()) {
      const moves = this.branches.reduce((sum, { line }) => sum + line.length, steps.length / CHARACTERS_PER_STEP);
      if (this.branches.length >= MAX_VARIATIONS || moves > MAX_MOVES)
        throw new Error(t("too-many-variations", { variations: MAX_VARIATIONS, moves: MAX_MOVES }));
      const line = await Timeline.of(this.game.positionAt(from), steps);
      const all = /** @type {Branch[]} */ (unionOf(this.branches, [/** @type {Branch} */ ({ from, steps, line })]));
      this.branches = all.sort((a, b) => a.from - b.from || (a.steps < b.steps ? -1 : 1));
    }
    return known() ?? null;
  }

  /** Goes to the board after these steps from the game's first `from` moves. @param {number} from @param {string} steps */
  async reach(from, steps) {
    const moves = steps.length / CHARACTERS_PER_STEP;
    const isOwn = this.game.stepsBetween(from, from + moves) === steps;
    const isShown = this.branch?.from === from && this.branch.steps.startsWith(steps);
    if (!isShown || (isOwn && steps)) this.branch = isOwn ? null : await this.add({ from, steps });
    this.go(from + moves);
  }

  /** @param {string} step */
  play(step) {
    return this.branch && !this.isOnGame ? this.reach(this.branch.from, this.path + step) : this.reach(this.at, step);
  }

  /** @param {Branch} branch */
  remove(branch) {
    this.branches = this.branches.filter((other) => other !== branch);
    if (this.branch === branch) [this.branch, this.at] = [null, Math.min(this.at, branch.from)];
  }
}
