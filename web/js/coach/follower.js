// Follows a game in another program: the hint is taken as played, so each move costs one tap, on its new tile.

import { isAbort } from "../async.js";
import { byId, capitalised, counted, make, setText } from "../dom.js";
import * as engine from "../engine/engine.js";
import { MOVES } from "../input/keyboard.js";
import { panel } from "../view/dialogs.js";
import { valueOf } from "../view/tile.js";
import { arrow, ButtonGrid, tileButton } from "./boards.js";
import { percent } from "./words.js";

/** @import { Advice, Direction, Hint } from "../engine/protocol.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */

export class Follower {
  #panel = panel("follower");
  #grid = new ButtonGrid(byId("follower-board"), (cell) => this.#place(cell));
  #request = new AbortController();
  /** Null from a tap until the next hint. @type {Hint | null} */
  #hint = null;
  /** @type {Advice | undefined} */
  #move;
  #rank = 1;
  #directions = engine.DIRECTIONS.map((direction) => ({
    direction,
    button: make(
      "button",
      { type: "button", className: "quiet", onclick: () => this.#choose(direction) },
      capitalised(direction),
    ),
  }));
  #session;
  #settings;

  /** @param {Session} session @param {Settings} settings @param {() => unknown} edit */
  constructor(session, settings, edit) {
    this.#settings = settings;
    this.#session = session;
    const { dialog } = this.#panel;
    byId("follower-moves").append(...this.#directions.map(({ button }) => button));
    byId("follower-undo").onclick = () => session.undo();
    byId("follower-edit").onclick = () => [dialog.close(), edit()];
    session.changed.subscribe(() => dialog.open && this.#ask());
    dialog.addEventListener("close", () => {
      if (dialog.open) return;
      this.#request.abort();
      settings.set({ followed: "" });
    });
    dialog.addEventListener("keydown", (event) => {
      const direction = MOVES[event.code];
      const rank = this.#hint?.newTiles.find((rank) => String(valueOf(rank)).startsWith(event.key));
      if (event.ctrlKey || event.metaKey || event.altKey || (!direction && !rank)) return;
      event.preventDefault();
      if (direction) this.#choose(direction);
      if (rank) this.#chooseTile(rank);
    });
    // Once the page is shown, so that the dialog can take the focus.
    if (settings.values.followed === session.game.id) queueMicrotask(() => this.open());
  }

  open() {
    this.#grid.draw(this.#session.game.setup, this.#session.game.state.cells);
    setText(byId("follower-advice"), "Thinking…");
    this.#settings.set({ followed: this.#session.game.id });
    this.#panel.open();
    void this.#ask();
  }

  async #ask() {
    this.#request.abort();
    [this.#request, this.#hint] = [new AbortController(), null];
    byId("follower-board").ariaBusy = "true";
    try {
      this.#hint = await engine.hint(this.#session.game.position, this.#request.signal);
    } catch (error) {
      return isAbort(error) || this.#session.failed.publish(error);
    }
    const { moves, newTiles } = this.#hint;
    this.#session.noteAdvice();
    const tiles = byId("follower-tiles");
    if (tiles.dataset.ranks !== newTiles.join())
      tiles.replaceChildren(...newTiles.map((rank) => tileButton(rank, () => this.#chooseTile(rank))));
    tiles.dataset.ranks = newTiles.join();
    this.#move = moves[0];
    this.#chooseTile(newTiles[0] ?? 1);
  }

  /** @param {Direction} direction */
  #choose(direction) {
    this.#move = this.#hint?.moves.find((move) => move.direction === direction) ?? this.#move;
    this.#draw();
  }

  /** @param {number} rank */
  #chooseTile(rank) {
    this.#rank = rank;
    this.#draw();
  }

  /** @param {number} cell */
  #place(cell) {
    if (!this.#hint || this.#move?.cells[cell] !== 0) return;
    this.#hint = null;
    void this.#session.place(this.#move.direction, cell, this.#rank);
  }

  #draw() {
    const [hint, move, { setup, state }] = [this.#hint, this.#move, this.#session.game];
    if (!hint) return;
    const cells = move?.cells ?? state.cells;
    this.#grid.draw(setup, cells);
    this.#grid.buttons.forEach((button, cell) => (button.ariaDisabled = String(!move || cells[cell] !== 0)));
    byId("follower-board").ariaBusy = null;
    for (const { direction, button } of this.#directions) {
      button.ariaPressed = String(direction === move?.direction);
      button.ariaDisabled = String(!hint.moves.some((legal) => legal.direction === direction));
    }
    for (const [index, button] of [...byId("follower-tiles").children].entries())
      button.ariaPressed = String(hint.newTiles[index] === this.#rank);
    byId("follower-undo").ariaDisabled = String(state.moves === 0);

    const [best] = hint.moves;
    // A new node each time, so that the same advice twice running is still read out.
    byId("follower-advice").replaceChildren(
      ...(best ? [arrow(best.direction, "best"), `Play ${best.direction}`] : ["Game over"]),
    );
    const risk = move?.risk ? ` Risk of losing within ${counted(hint.riskMoves, "move")}: ${percent(move.risk)}.` : "";
    const step =
      move &&
      `Move ${state.moves + 1}. This is the board after ${move.direction}: tap where the new ${valueOf(this.#rank)} appeared.${risk}`;
    setText(byId("follower-step"), step ?? "No move is left.");
  }
}
