// Follows a game in another program: the hint is taken as played, so each move costs one tap, on its new tile.

import { isAbort } from "../base/async.js";
import { button, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, paragraph, percent, way, wayLabel } from "../base/words.js";
import { ButtonGrid, tileButton } from "../coach/boards.js";
import { sizeOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { Game } from "../game/game.js";
import { rulesOf, spellBoard } from "../game/link.js";
import { directionOf } from "../input/keyboard.js";
import { canBeFollowed } from "../store/summary.js";
import { Panel } from "../view/dialogs.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { valueOf } from "../view/tile.js";
import { announceMove } from "./solution.js";

/** @import { BoardSize, Direction, Hint } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Visit } from "../view/router.js" */

/** A second tap on the same cell within this time, with nothing chosen between, is an accident. */
const DOUBLE_TAP_MS = 500;

/** It never falls in the course of a game. @param {number[]} cells */
const sumOf = (cells) => cells.reduce((sum, rank) => sum + (rank && valueOf(rank)), 0);

export class Follower extends Panel {
  #grid = new ButtonGrid(this.find("follower-board"), (cell) => this.#place(cell));
  #request = new AbortController();
  /** Null from a tap until the next hint. @type {Hint | null} */
  #hint = null;
  /** Kept apart from the hint, since they may be chosen before it comes. @type {Direction | null} */
  #direction = null;
  #newTiles = [1];
  /** Null for the usual tile. @type {number | null} */
  #rank = null;
  #directions = engine.DIRECTIONS.map((direction) => ({
    direction,
    button: button(wayLabel(direction), () => this.#choose(direction)),
  }));
  #lastTap = { cell: -1, time: 0 };
  #asking = Promise.resolve();
  #library;
  #session;
  #settings;

  /** @param {HTMLDialogElement} dialog @param {Parts} parts */
  constructor(dialog, { session, settings, library }) {
    super(dialog);
    this.#library = library;
    this.#settings = settings;
    this.#session = session;
    this.find("follower-moves").append(...this.#directions.map(({ button }) => button));
    this.find("follower-undo").onclick = () => session.undo();
    session.changed.subscribe(() => {
      if (dialog.open && session.game.id !== settings.values.followed) this.close();
      if (dialog.open) this.#asking = this.#ask();
    });
    dialog.addEventListener("keydown", (event) => {
      const direction = directionOf(event);
      const rank = this.#newTiles.find((rank) => String(valueOf(rank)).startsWith(event.key));
      if (event.ctrlKey || event.metaKey || event.altKey || (!direction && !rank)) return;
      event.preventDefault();
      if (direction) this.#choose(direction);
      if (rank) this.#chooseTile(rank);
    });
  }

  /** @param {Visit} visit */
  open(visit) {
    // Any other game deals its own tiles, so the other program's board must be set up first.
    if (!canBeFollowed(this.#session.game)) return void router.go("editor");
    if (!this.#session.game.marks.isFollowed) this.#session.mark({ isFollowed: true });
    this.#grid.draw(this.#session.game.setup, this.#session.game.state.cells);
    setText(this.find("follower-advice"), t("thinking"));
    this.#settings.set({ followed: this.#session.game.id });
    this.show(visit);
    visit.signal.addEventListener("abort", () => {
      this.#request.abort();
      this.#settings.set({ followed: "" });
    });
    this.#asking = this.#ask();
  }

  /** A board that is one move on adds that move to the game. Any other begins a new one, with the score so far. @param {BoardSize & { cells: number[] }} screenshot */
  async catchUp(screenshot) {
    await this.#asking;
    if (!this.dialog.open) return;
    const [{ cells }, { game }] = [screenshot, this.#session];
    const isSameSize = sizeOf(screenshot) === sizeOf(game.setup);
    if (isSameSize && cells.join() === game.state.cells.join()) return notify("unchanged", t("board-unchanged"));
    for (const move of isSameSize ? [this.#move ?? [], this.#hint?.moves ?? []].flat() : []) {
      const [cell = 0, ...others] = [...cells.keys()].filter((cell) => cells[cell] !== move.cells[cell]);
      const rank = cells[cell] ?? 0;
      if (others.length === 0 && move.cells[cell] === 0 && this.#newTiles.includes(rank))
        return this.#session.place(move.direction, cell, rank);
    }
    const rules = isSameSize ? rulesOf(game.setup) : { size: sizeOf(screenshot) };
    const record = await engine.start({ ...rules, board: spellBoard(cells) });
    if (!this.dialog.open) return;
    record.position.setup.seed = null;
    const isLater = isSameSize && sumOf(cells) >= sumOf(game.state.cells);
    if (isLater) record.position.state.score = game.state.score;
    const next = Object.assign(new Game({ ...record, custom: true }), { marks: { isFollowed: true } });
    this.#settings.set({ followed: next.id });
    await this.#session.open(async () => next);
    // Otherwise every screenshot would stay in My games.
    if (isLater && game.steps.count === 0) await this.#library.remove(game.id);
  }

  /** Starts afresh from the game as it stands, whatever has changed it. */
  async #ask() {
    dismiss("screenshot");
    this.#request.abort();
    [this.#request, this.#hint, this.#direction, this.#rank] = [new AbortController(), null, null, null];
    this.find("follower-board").ariaBusy = "true";
    const [{ position }, { signal }] = [this.#session.game, this.#request];
    try {
      // Somebody who follows every hint plays as the AI does, whatever their own level.
      this.#hint = await engine.hint(position, "best", signal);
    } catch (error) {
      if (isAbort(error)) return;
      this.close();
      return this.#session.failed.publish(error);
    }
    const { newTiles } = this.#hint;
    this.#session.noteAdvice();
    const tiles = this.find("follower-tiles");
    if (this.#newTiles.join() !== newTiles.join() || !tiles.hasChildNodes())
      tiles.replaceChildren(...newTiles.map((rank) => tileButton(rank, () => this.#chooseTile(rank))));
    this.#newTiles = newTiles;
    this.#draw();
  }

  get #move() {
    return this.#hint?.moves.find((move) => move.direction === this.#direction) ?? this.#hint?.moves[0];
  }

  get #tile() {
    return this.#rank ?? this.#newTiles[0] ?? 1;
  }

  /** @param {Direction} direction */
  #choose(direction) {
    if (this.#hint && !this.#hint.moves.some((legal) => legal.direction === direction)) return;
    [this.#direction, this.#lastTap.cell] = [direction, -1];
    this.#draw();
  }

  /** @param {number} rank */
  #chooseTile(rank) {
    [this.#rank, this.#lastTap.cell] = [rank, -1];
    this.#draw();
  }

  /** @param {number} cell */
  async #place(cell) {
    const [move, { state }, time] = [this.#move, this.#session.game, performance.now()];
    const isRepeat = cell === this.#lastTap.cell && time - this.#lastTap.time < DOUBLE_TAP_MS;
    if (move?.cells[cell] !== 0 || isRepeat) return;
    [this.#hint, this.#lastTap] = [null, { cell, time }];
    await this.#session.place(move.direction, cell, this.#tile);
    const wasRefused = this.#session.game.state === state;
    if (wasRefused) await this.#ask();
  }

  #draw() {
    const [hint, move, { setup, state }] = [this.#hint, this.#move, this.#session.game];
    if (!hint) return;
    const cells = move?.cells ?? state.cells;
    this.#grid.draw(setup, cells);
    this.#grid.buttons.forEach((button, cell) => (button.ariaDisabled = String(!move || cells[cell] !== 0)));
    this.find("follower-board").ariaBusy = null;
    for (const { direction, button } of this.#directions) {
      button.ariaPressed = String(direction === move?.direction);
      button.ariaDisabled = String(!hint.moves.some((legal) => legal.direction === direction));
    }
    for (const [index, button] of [...this.find("follower-tiles").children].entries())
      button.ariaPressed = String(hint.newTiles[index] === this.#tile);
    this.find("follower-undo").ariaDisabled = String(state.moves === 0);

    announceMove(this.find("follower-advice"), hint.moves[0]);
    const risk = move?.risk
      ? t("follow-risk", { moves: counted(hint.riskMoves, "move"), risk: percent(move.risk) })
      : "";
    const chance =
      typeof move?.chance === "number"
        ? t(state.cells.some((rank) => valueOf(rank) === hint.goal) ? "follow-chance-another" : "follow-chance", {
            goal: hint.goal,
            chance: percent(move.chance),
          })
        : "";
    const step =
      move && t("follow-step", { number: state.moves + 1, direction: way(move.direction), tile: valueOf(this.#tile) });
    setText(this.find("follower-step"), step ? paragraph([step, chance || risk]) : t("no-move-is-left"));
  }
}
