// Draws the board. A move replaces whatever animation is running, so input never waits.

import { fill, make, setChildren, setText, setVariables } from "../base/dom.js";
import { t } from "../base/language.js";
import { arrow, makeFace, valueOf } from "./tile.js";

/** @import { Direction, Motion, Position } from "../engine/protocol.js" */

/** @type {Record<Direction, string>} */
const NUDGES = { up: "0 -4px", right: "4px 0", down: "0 4px", left: "-4px 0" };

export class BoardView {
  /** What assistive technology reads. The moving tiles are only a picture of it. */
  grid = make("div", { className: "cells", role: "grid", ariaLabel: t("board"), ariaReadOnly: "true", tabIndex: 0 });
  #tiles = make("div", { className: "tiles", ariaHidden: "true" });
  #arrow = make("div", { className: "hint-arrow", ariaHidden: "true" });
  /** @type {HTMLElement[]} */
  #cells = [];
  /** The tiles last drawn, by cell and rank, so that the next move can use them again. @type {Map<string, HTMLElement>} */
  #drawn = new Map();
  #columns = 0;
  #root;

  /** @param {HTMLElement} root Its parent is the container whose size the board fills. */
  constructor(root) {
    this.#root = root;
    root.classList.add("board");
    root.prepend(this.grid, this.#tiles, this.#arrow);
  }

  /** @param {Position} position @param {Pick<Motion, "journeys"> | "appear" | null} animation */
  draw({ setup, state }, animation) {
    if (setup.columns !== this.#columns || state.cells.length !== this.#cells.length)
      this.#lay(setup.rows, setup.columns);
    for (const [index, cell] of this.#cells.entries()) {
      const rank = state.cells[index];
      setText(cell, rank ? String(valueOf(rank)) : "");
      cell.ariaLabel = rank ? null : t("empty-cell");
      cell.classList.remove("marked");
    }

    const motion = animation === "appear" ? null : animation;
    const spare = this.#drawn;
    this.#drawn = new Map();
    const tiles = state.cells.flatMap((rank, cell) => {
      if (rank === 0) return [];
      const sources =
        motion?.journeys.flatMap(([from, to]) => (to === cell ? [from] : [])) ?? (animation ? [] : [cell]);
      const [from = cell, isMerge] = [sources[0], sources.length === 2];
      const halves = isMerge ? sources.map((half) => this.#tile(spare, rank - 1, half, cell, "merging")) : [];
      const tile = this.#tile(spare, rank, isMerge ? cell : from, cell, ["appear", "", "pop"][sources.length] ?? "");
      this.#drawn.set(`${cell} ${rank}`, tile);
      return [...halves, tile];
    });
    setChildren(this.#tiles, tiles);
  }

  /** Draws a board that no move leads to. Only the tiles that are new appear. @param {Position} position */
  change(position) {
    const staying = position.state.cells.flatMap((rank, cell) => (this.#drawn.has(`${cell} ${rank}`) ? [cell] : []));
    this.draw(position, { journeys: staying.map((cell) => [cell, cell]) });
  }

  /** Outlines cells, until the next draw. @param {number[]} cells */
  mark(cells) {
    for (const cell of cells) this.#cells[cell]?.classList.add("marked");
  }

  /** Shows a hint's arrow, or none. @param {Direction | null} direction */
  point(direction) {
    fill(this.#arrow, direction && arrow(direction, "best"));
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
    this.grid.replaceChildren(
      ...Array.from({ length: rows }, (_, index) => make("div", { role: "row" }, ...row(index))),
    );
    setVariables(this.#root, { rows, columns });
  }

  /** @param {Map<string, HTMLElement>} spare @param {number} rank @param {number} from @param {number} to @param {string} effect */
  #tile(spare, rank, from, to, effect) {
    const tile = spare.get(`${from} ${rank}`) ?? make("div", {}, makeFace(rank));
    spare.delete(`${from} ${rank}`);
    // An element's animation starts again when it is put back into the page.
    if (effect || from !== to) tile.remove();
    tile.className = `tile ${effect} ${from === to ? "" : "slide"}`;
    const [x, y] = [to % this.#columns, Math.floor(to / this.#columns)];
    setVariables(tile, { x, y, dx: (from % this.#columns) - x, dy: Math.floor(from / this.#columns) - y });
    return tile;
  }
}
