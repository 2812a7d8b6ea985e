// Small boards: pictures of a position, and grids of buttons.

import { make, setVariables } from "../base/dom.js";
import { t } from "../base/language.js";
import { placeOf } from "../base/words.js";
import { arrow, makeFace, valueOf } from "../view/tile.js";

/** @import { BoardSize, Direction } from "../engine/protocol.js" */

/** @param {number} rank */
const faceOf = (rank) => (rank ? makeFace(rank) : make("div", { className: "face vacant" }));

/** The tiles' values, a row to a line. @param {BoardSize} size @param {number[]} cells */
export const rowsOf = ({ rows, columns }, cells) =>
  Array.from({ length: rows }, (_, row) =>
    cells
      .slice(row * columns, (row + 1) * columns)
      .map((rank) => rank && valueOf(rank))
      .join(" "),
  );

/**
 * @param {BoardSize} size
 * @param {number[]} cells
 * @param {{ played?: Direction, best?: Direction, marked?: number[] }} [marks]
 */
export function picture(size, cells, { played, best, marked = [] } = {}) {
  const faces = cells.map(faceOf);
  for (const cell of marked) faces[cell]?.classList.add("marked");
  const board = make("div", { className: "mini", role: "img", ariaLabel: rowsOf(size, cells).join(" / ") }, ...faces);
  if (played && played !== best) board.append(arrow(played, "played"));
  if (best) board.append(arrow(best, "best"));
  setVariables(board, { rows: size.rows, columns: size.columns });
  return board;
}

/** Its buttons outlive a redraw, and so keep the focus. */
export class ButtonGrid {
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  #element;
  #pick;

  /** @param {HTMLElement} element @param {(cell: number) => unknown} pick */
  constructor(element, pick) {
    this.#element = element;
    this.#pick = pick;
  }

  /** @param {BoardSize} size @param {number[]} cells */
  draw(size, cells) {
    if (cells.length !== this.buttons.length) {
      this.buttons = cells.map((_, cell) => make("button", { type: "button", onclick: () => this.#pick(cell) }));
      this.#element.replaceChildren(...this.buttons);
    }
    setVariables(this.#element, { rows: size.rows, columns: size.columns });
    for (const [cell, button] of this.buttons.entries()) {
      const rank = cells[cell] ?? 0;
      const label = t("tile-at", { tile: rank ? valueOf(rank) : t("empty-cell"), place: placeOf(size, cell) });
      if (button.ariaLabel !== label) button.replaceChildren(faceOf(rank));
      button.ariaLabel = label;
    }
  }
}

/** A button that stands for a tile, or for none. @param {number} rank @param {() => unknown} onclick */
export const tileButton = (rank, onclick) =>
  make("button", { type: "button", ariaLabel: rank ? String(valueOf(rank)) : t("no-tile"), onclick }, faceOf(rank));
