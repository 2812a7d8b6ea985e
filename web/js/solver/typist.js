// Reads a board as it is typed into the editor's grid, key by key. It takes what was typed or stops, and never guesses.

import { t } from "../base/language.js";
import { counted } from "../base/words.js";
import { MAX_RANK } from "../view/tile.js";

const SEPARATORS = [" ", ",", ";", "|", "/", "Enter"];
const EMPTY = /^[0._x-]?$/i;

/** As the engine reads them: 32768 is 32k or 33k. @param {number} count @param {number} power Of a thousand. */
function rankAbbreviated(count, power) {
  for (let rank = 10 * power; rank <= MAX_RANK; rank++) {
    const decimal = 2 ** rank / 1000 ** power;
    if ([2 ** rank / 1024 ** power, Math.floor(decimal), Math.round(decimal)].includes(count)) return rank;
  }
  return null;
}

/** Null if the text is no tile. @param {string} text */
function rankOf(text) {
  if (EMPTY.test(text)) return 0;
  const [, count, unit] = /^([1-9]\d*)([kKM])$/.exec(text) ?? [];
  if (count) return rankAbbreviated(Number(count), unit === "M" ? 2 : 1);
  const rank = /^\d+$/.test(text) ? Math.log2(Number(text)) : NaN;
  return Number.isInteger(rank) && rank >= 1 && rank <= MAX_RANK ? rank : null;
}

export class Typist {
  /** What has been typed into the cell. */
  text = "";
  /** Why typing has stopped. Backspace goes on. */
  #fault = "";
  /** The separators since the last tile. A run of them, such as a comma and a space, moves on only once. */
  #run = "";
  /** Until a tile is followed by something else, Enter is how this typist goes from cell to cell. */
  #typesRows = false;
  #cells;
  #columns;

  /** @param {number[]} cells It writes into them. @param {number} columns @param {number} cell Where it starts. */
  constructor(cells, columns, cell) {
    this.#cells = cells;
    this.#columns = columns;
    /** One past the last cell, once the board is full. */
    this.cell = cell;
  }

  get hasStopped() {
    return this.#fault !== "";
  }

  /** Why the board is not yet what was typed, or "" if it is. */
  get fault() {
    return this.#fault || (rankOf(this.text) === null ? t("not-a-tile", { text: this.text }) : "");
  }

  /** Whether the key was for the grid. @param {string} key */
  press(key) {
    if (key === "Backspace" || key === "Delete") {
      this.#fault = "";
      this.cell = Math.min(this.cell, this.#cells.length - 1);
      this.#write(rankOf(this.text) === null ? this.text.slice(0, -1) : "");
    } else if (SEPARATORS.includes(key)) {
      if (!this.hasStopped) this.#separate(key);
    } else if (key.length !== 1) {
      return false;
    } else if (!this.hasStopped && !"[]".includes(key)) {
      this.#write(this.text + key);
    }
    return true;
  }

  /** @param {string} text */
  #write(text) {
    if (this.cell === this.#cells.length) this.#fault = t("too-many-cells", { count: this.cell });
    else [this.text, this.#run, this.#cells[this.cell]] = [text, "", rankOf(text) ?? 0];
  }

  /** @param {string} key */
  #separate(key) {
    this.#fault = this.fault;
    const endsRow = key === "/" || (key === "Enter" && this.#typesRows);
    const isRowStart = this.text === "" && this.cell % this.#columns === 0 && !/[,;|]/.test(this.#run);
    // A bar that opens a row is its frame. Otherwise, as in a spreadsheet's file, no text between two marks is an empty cell.
    if (key === "|" && isRowStart) return void (this.#run += key);
    if (/[,;|]/.test(key) && (isRowStart ? !/^ +$/.test(this.#run) : /[,;|]/.test(this.#run))) this.#write("");
    if (this.hasStopped) return;
    if (this.#run === "") this.cell++;
    [this.text, this.#run] = ["", endsRow ? key : this.#run + key];
    this.#typesRows ||= key !== "Enter";
    const [row, typed] = [Math.floor(this.cell / this.#columns), this.cell % this.#columns];
    if (endsRow && typed > 0)
      this.#fault = t("row-too-short", { row: row + 1, cells: counted(typed, "cell"), columns: this.#columns });
  }
}
