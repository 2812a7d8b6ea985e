// Every board of a line of play, held in the page, so that stepping through it waits for nothing.

import * as engine from "../engine/engine.js";
import { CHARACTERS_PER_STEP } from "../game/steps.js";

/** @import { Boards, Position } from "../engine/protocol.js" */

const MOVES_PER_REQUEST = 25_000;
const ZERO = "0".charCodeAt(0);
/** A stage is the making of one more 512. Before the first, each new largest tile from this rank up begins one. */
const [STAGE_RANK, LEAST_STAGE_RANK] = [9, 6];

export class Timeline {
  /** @type {Boards[]} */
  #stretches = [];

  /** @param {Position} start @param {string} steps */
  constructor(start, steps) {
    this.start = start;
    this.steps = steps;
    this.length = steps.length / CHARACTERS_PER_STEP;
  }

  /** @param {Position} start @param {string} steps */
  static async of(start, steps) {
    const line = new Timeline(start, steps);
    for (let done = 0; done < line.length; done += MOVES_PER_REQUEST) {
      const position = line.#stretches.at(-1)?.end ?? start;
      line.#stretches.push(
        await engine.ask("boards", { position, steps: line.stepsBetween(done, done + MOVES_PER_REQUEST) }),
      );
    }
    return line;
  }

  /** @param {number} from @param {number} to */
  stepsBetween(from, to) {
    return this.steps.slice(from * CHARACTERS_PER_STEP, to * CHARACTERS_PER_STEP);
  }

  /** After this many of its moves. Only the engine knows whether it is won or over. @param {number} moves @returns {Position} */
  positionAt(moves) {
    const stretch = this.#stretches[Math.floor((moves - 1) / MOVES_PER_REQUEST)];
    if (!stretch) return this.start;
    const [{ setup, state }, place] = [this.start, (moves - 1) % MOVES_PER_REQUEST];
    const cells = state.cells.map((_, cell) => stretch.cells.charCodeAt(place * state.cells.length + cell) - ZERO);
    return { setup, state: { ...state, cells, score: stretch.scores[place] ?? 0, moves: state.moves + moves } };
  }

  /** The move that follows. @param {number} moves */
  directionAt(moves) {
    return this.#stretches[Math.floor(moves / MOVES_PER_REQUEST)]?.directions[moves % MOVES_PER_REQUEST];
  }

  /** The moves after which this figure of the board has risen. @param {(cells: number[]) => number} measure */
  rises(measure) {
    const found = [];
    for (let [moves, before] = [1, measure(this.start.state.cells)]; moves <= this.length; moves++) {
      const now = measure(this.positionAt(moves).state.cells);
      if (now > before) found.push(moves);
      before = now;
    }
    return found;
  }

  /** The moves made when each begins. */
  stages() {
    const large = (/** @type {number[]} */ cells) =>
      cells.reduce((sum, rank) => sum + (rank >= STAGE_RANK ? 2 ** rank : 0), 0);
    return [0, ...this.rises((cells) => large(cells) || Math.max(LEAST_STAGE_RANK - 1, ...cells))];
  }
}
