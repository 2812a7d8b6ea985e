// Draws the board. A move replaces whatever animation is running, so input never waits.

import { byId, make, setText, setVariables } from "../dom.js";
import { makeFace, valueOf } from "./tile.js";

/** @import { Direction, Motion, Position } from "../engine/protocol.js" */

/** @type {Record<Direction, string>} */
const NUDGES = { up: "0 -4px", right: "4px 0", down: "0 4px", left: "-4px 0" };

export class BoardView {
  /** What assistive technology reads. The moving tiles are only a picture of it. */
  #grid = byId("grid");
  #tiles = byId("tiles");
  /** @type {HTMLElement[]} */
  #cells = [];
  #columns = 0;

  /** @param {Position} position @param {Motion | "appear" | null} animation */
  draw({ setup, state }, animation) {
    if (setup.columns !== this.#columns || state.cells.length !== this.#cells.length)
      this.#lay(setup.rows, setup.columns);
    for (const [index, cell] of this.#cells.entries()) {
      const rank = state.cells[index];
      setText(cell, rank ? String(valueOf(rank)) : "");
      cell.ariaLabel = rank ? null : "empty";
    }

    const motion = animation === "appear" ? null : animation;
    const tiles = state.cells.flatMap((rank, cell) => {
      if (rank === 0) return [];
      if (!motion) return [this.#tile(rank, cell, cell, animation ? "appear" : "")];
      const sources = motion.journeys.filter(([, to]) => to === cell).map(([from]) => from);
      const [from] = sources;
      if (from === undefined) return [this.#tile(rank, cell, cell, "appear")];
      if (sources.length === 1) return [this.#tile(rank, from, cell, "")];
      return [
        ...sources.map((from) => this.#tile(rank - 1, from, cell, "merging")),
        this.#tile(rank, cell, cell, "pop"),
      ];
    });
    this.#tiles.replaceChildren(...tiles);
  }

  /** Shows that a key arrived although nothing could move. @param {Direction} direction */
  nudge(direction) {
    const tempo = Number(getComputedStyle(this.#tiles).getPropertyValue("--tempo"));
    this.#tiles.animate([{ translate: NUDGES[direction], offset: 0.4 }], 140 * tempo);
  }

  /** @param {number} rows @param {number} columns */
  #lay(rows, columns) {
    this.#columns = columns;
    this.#cells = Array.from({ length: rows * columns }, () => make("div", { role: "gridcell" }));
    const row = (/** @type {number} */ index) => this.#cells.slice(index * columns, (index + 1) * columns);
    this.#grid.replaceChildren(
      ...Array.from({ length: rows }, (_, index) => make("div", { role: "row" }, ...row(index))),
    );
    setVariables(document.documentElement, { rows, columns });
  }

  /** @param {number} rank @param {number} from @param {number} to @param {string} effect */
  #tile(rank, from, to, effect) {
    const tile = make("div", { className: `tile ${effect} ${from === to ? "" : "slide"}` }, makeFace(rank));
    const [x, y] = [to % this.#columns, Math.floor(to / this.#columns)];
    setVariables(tile, { x, y, dx: (from % this.#columns) - x, dy: Math.floor(from / this.#columns) - y });
    return tile;
  }
}
