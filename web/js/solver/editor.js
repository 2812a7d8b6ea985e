// Sets up a position by tapping, typing or pasting, or from a screenshot. As "Solve my board", it shows the best move too.

import { fill, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, sentence } from "../base/words.js";
import { ButtonGrid, rowsOf, tileButton } from "../coach/boards.js";
import { CLASSIC, describeSize, sizeOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { linkFor, rulesOf, spellBoard } from "../game/link.js";
import { isPlayersOwn } from "../store/summary.js";
import { keepInTab, keptInTab } from "../store/tab-storage.js";
import { sideOptions } from "../view/controls.js";
import { Panel } from "../view/dialogs.js";
import { setUpLinkField } from "../view/link-field.js";
import { dismiss } from "../view/notices.js";
import * as router from "../view/router.js";
import { MAX_BOARD_LENGTH } from "../view/transfer.js";
import { Solution } from "./solution.js";
import { Typist } from "./typist.js";

/** @import { GameRequest } from "../engine/engine.js" */
/** @import { BoardSize } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Visit } from "../view/router.js" */
/** @import { Screenshot } from "./screenshot.js" */

/** @typedef {{ view: HTMLCanvasElement | null, unsure: number[] }} Doubts */

/** A phone may end the page while its owner is in the other app. */
const DRAFT_KEY = "twenty48.solver";

/** Up to 131072, the largest on 4×4. Any other can be typed. */
const PALETTE_RANKS = 17;

export class Editor extends Panel {
  #grid = new ButtonGrid(this.find("editor-board"), (cell) => this.#select(cell));
  #text = this.find("editor-text", HTMLTextAreaElement);
  #rows = this.find("editor-rows", HTMLSelectElement);
  #columns = this.find("editor-columns", HTMLSelectElement);
  /** @type {BoardSize} */
  #size = { rows: 4, columns: 4 };
  /** Text that is half typed may pass through other sizes. */
  #chosenSize = this.#size;
  /** @type {number[]} */
  #cells = [];
  /** A screenshot's board has none until something is to be corrected. @type {number | null} */
  #selected = 0;
  /** The cells of a screenshot that are still in doubt. @type {number[]} */
  #unsure = [];
  #solution = new Solution(this.find);
  #isSolving = false;
  /** Set while the last change came from typing into the grid. @type {Typist | null} */
  #typist = null;
  /** The board is to replace that of a followed game, which keeps its score. */
  #isCorrection = false;
  /** What the board began as: the game's state, or "blank" for the solver. @type {unknown} */
  #origin = null;
  /** Of the editor's and the solver's boards, the one that is not shown. @type {{ origin: unknown, size: BoardSize, cells: number[], screenshot?: Doubts } | null} */
  #putAside = null;
  /** Whether the latest text was a board. */
  #reading = Promise.resolve(true);
  #parts;
  #catchUp;

  /**
   * @param {HTMLDialogElement} dialog @param {Parts} parts @param {() => unknown} hint
   * @param {(board: BoardSize & { cells: number[] }) => unknown} catchUp Gives Follow along a screenshot's board, once it is checked.
   */
  constructor(dialog, parts, hint, catchUp) {
    super(dialog);
    this.#catchUp = () => catchUp({ ...this.#size, cells: [...this.#cells] });
    this.#parts = parts;
    this.find("palette").append(
      ...Array.from({ length: PALETTE_RANKS + 1 }, (_, rank) => tileButton(rank, () => this.#enter(rank))),
    );
    for (const select of [this.#rows, this.#columns]) {
      select.append(...sideOptions());
      select.onchange = () => this.#resize({ rows: Number(this.#rows.value), columns: Number(this.#columns.value) });
    }
    this.#text.oninput = () => this.#read();
    this.find("editor-board").onkeydown = (event) => this.#onKey(event);
    this.find("editor-clear").onclick = () => [this.#replace(this.#size, this.#cells.fill(0)), this.#select(0)];
    this.find("editor-turn").onclick = () => this.#turn();
    setUpLinkField(this.find("editor-link", HTMLInputElement), this.find("editor-copy"));
    this.find("editor-play").onclick = () => this.#start(false, () => {});
    this.find("editor-analyse").onclick = () => this.#start(false, () => router.go("analysis"));
    this.find("editor-hint").onclick = () => this.#start(false, hint);
    this.find("editor-autoplay").onclick = () => this.#start(false, () => parts.autoplay.play());
    this.find("editor-follow").onclick = () =>
      this.#isCorrection && this.#hasScreenshot ? this.#catchUp() : this.#start(true, () => router.go("follow"));
  }

  /** @param {Visit} visit */
  open(visit) {
    this.#isCorrection = router.visits().some(({ name }) => name === "follow");
    this.#isSolving = this.dialog.classList.toggle("solving", visit.name === "solve");
    const title = this.#isSolving
      ? t("solve-my-board")
      : this.#isCorrection
        ? t("correct-the-board")
        : t("edit-the-board");
    this.title.textContent = this.dialog.ariaLabel = title;
    this.#takeOut(this.#isSolving ? "blank" : this.#parts.session.game.state);
    this.show(visit);
    this.body.scrollTo(0, 0);
    if (this.#selected === null) this.#solve();
    else this.#select(this.#unsure[0] ?? 0);
  }

  /** Closing the panel loses no work: the solver's board stays, and the editor's until the game moves on. @param {unknown} origin */
  #takeOut(origin) {
    if (origin === this.#origin) return;
    const [{ setup, state }, other] = [this.#parts.session.game, this.#putAside];
    const view = this.find("screenshot").querySelector("canvas");
    if (this.#isSolving || this.#origin === "blank")
      this.#putAside = {
        origin: this.#origin,
        size: this.#size,
        cells: this.#cells,
        screenshot: view || this.#unsure.length > 0 ? { view, unsure: this.#unsure } : undefined,
      };
    this.#origin = origin;
    if (other && other.origin === origin) this.#replace(other.size, other.cells, other.screenshot);
    else if (!this.#isSolving) this.#replace(setup, [...state.cells]);
    else {
      const { size = CLASSIC, cells = Array(16).fill(0), unsure = [] } = keptInTab(DRAFT_KEY) ?? {};
      this.#replace(size, cells, unsure.length > 0 ? { view: null, unsure } : undefined);
    }
  }

  /** The first cell in doubt is selected, so that one tap corrects it. @param {Screenshot} screenshot */
  see(screenshot) {
    this.#replace(screenshot, screenshot.cells, screenshot);
    this.body.scrollTo(0, 0);
    if (innerHeight > innerWidth) this.find("palette").scrollIntoView({ block: "nearest" });
  }

  /** @param {BoardSize} size @param {number[]} cells @param {Doubts} [screenshot] */
  #replace(size, cells, screenshot) {
    this.#keepScreenshot(screenshot);
    this.#change(size, cells);
  }

  /** @param {Doubts} [screenshot] */
  #keepScreenshot(screenshot) {
    this.#unsure = screenshot?.unsure ?? [];
    this.#selected = screenshot ? (this.#unsure[0] ?? null) : (this.#selected ?? 0);
    fill(this.find("screenshot"), screenshot?.view);
  }

  /** @param {string} text */
  take(text) {
    this.#text.value = text;
    this.#read();
  }

  #read() {
    this.#typist = null;
    const text = this.#text.value;
    const reading = this.#parse(text).then(
      ({ position, note }) => {
        if (this.#reading !== reading) return true;
        this.#keepScreenshot();
        this.#draw(position.setup, position.state.cells);
        if (note) this.#complain(note);
        return true;
      },
      (error) => {
        if (this.#reading === reading) this.#complain(error);
        return false;
      },
    );
    this.#reading = reading;
  }

  /** A list of cells takes the shape last chosen, if it fits. @param {string} board */
  async #parse(board) {
    if (board.length > MAX_BOARD_LENGTH) throw new Error(t("board-text-limit"));
    const size = sizeOf(this.#chosenSize);
    return engine.start({ board, size }).catch(() => engine.start({ board }));
  }

  /** @param {unknown} error */
  #complain(error) {
    // The message goes below whatever is being used, so that it pushes that nowhere.
    const [message, isTyping] = [this.find("editor-error"), document.activeElement === this.#text];
    (isTyping ? this.#text : this.find("palette")).after(message);
    setText(message, sentence(error));
    message.scrollIntoView({ block: "nearest" });
  }

  /** A change by any means but the text, which then follows. @param {BoardSize} size @param {number[]} cells */
  #change(size, cells) {
    [this.#chosenSize, this.#typist] = [size, null];
    this.#reading = Promise.resolve(true);
    this.#text.value = rowsOf(size, cells).join("\n");
    this.#draw(size, cells);
  }

  /** @param {BoardSize} size @param {number[]} cells */
  #draw({ rows, columns }, cells) {
    [this.#size, this.#cells] = [{ rows, columns }, cells];
    [this.#rows.value, this.#columns.value] = [String(rows), String(columns)];
    this.#selected &&= Math.min(this.#selected, cells.length - 1);
    this.#grid.draw(this.#size, cells);
    for (const [cell, button] of this.#grid.buttons.entries()) {
      button.ariaPressed = String(cell === this.#selected);
      button.removeAttribute("data-typed");
      button.tabIndex = cell === (this.#selected ?? 0) ? 0 : -1;
      button.ariaInvalid = this.#unsure.includes(cell) ? "true" : null;
    }
    this.find("palette").hidden = this.#selected === null;
    setText(this.find("editor-guide"), this.#guide());
    this.find("editor-link", HTMLInputElement).value = linkFor(this.#request());
    setText(this.find("editor-error"), "");
    dismiss("screenshot");
    if (this.#isSolving) keepInTab(DRAFT_KEY, { size: this.#size, cells, unsure: this.#unsure });
    this.#solve();
  }

  get #hasScreenshot() {
    return this.find("screenshot").hasChildNodes();
  }

  get #isGameInPlay() {
    const { setup, state } = this.#parts.session.game;
    return setup.columns === this.#size.columns && state.cells.join() === this.#cells.join();
  }

  /** A picture of the game in play is help like any other. */
  #solve() {
    const { session, consent } = this.#parts;
    const isWanted = this.#isSolving && this.dialog.open && this.#cells.some(Boolean);
    const isShown = isWanted && (!this.#isGameInPlay || consent.allows(() => this.#solve()));
    if (isShown && this.#isGameInPlay) session.noteAdvice();
    void this.#solution.show(isShown ? this.#request() : null);
  }

  #guide() {
    const isOblong = this.#hasScreenshot && this.#size.rows !== this.#size.columns;
    if (isOblong && this.#unsure.length === 1) return t("size-in-doubt", { size: describeSize(this.#size) });
    if (this.#unsure.length > 0) return t("cells-in-doubt", { cells: counted(this.#unsure.length, "cell") });
    if (this.#hasScreenshot) return t("tap-to-correct");
    return this.#isSolving && !this.#cells.some(Boolean) ? t("solver-guide") : "";
  }

  /** @param {BoardSize} size */
  #resize(size) {
    const old = this.#size;
    const kept = (/** @type {number} */ cell) => {
      const [row, column] = [Math.floor(cell / size.columns), cell % size.columns];
      return column < old.columns ? (this.#cells[row * old.columns + column] ?? 0) : 0;
    };
    const cells = Array.from({ length: size.rows * size.columns }, (_, cell) => kept(cell));
    this.#replace(size, cells);
  }

  /** A quarter turn clockwise. Text that lists a board's cells does not say from which corner. */
  #turn() {
    const [{ rows, columns }, cells] = [this.#size, this.#cells];
    const turned = cells.map((_, cell) => cells[(rows - 1 - (cell % rows)) * columns + Math.floor(cell / rows)] ?? 0);
    this.#replace({ rows: columns, columns: rows }, turned);
  }

  /** @param {number} cell @param {boolean} [takesFocus] */
  #select(cell, takesFocus = true) {
    this.#selected = (cell + this.#cells.length) % this.#cells.length;
    this.#change(this.#size, this.#cells);
    if (takesFocus) this.#grid.buttons[this.#selected]?.focus({ preventScroll: true });
  }

  /** The next cell is selected, so a whole board takes a tap a cell. In a screenshot's, that is the next in doubt. @param {number} rank */
  #enter(rank) {
    const cell = this.#selected ?? 0;
    this.#cells[cell] = rank;
    const wasUnsure = this.#unsure.includes(cell);
    this.#unsure = this.#unsure.filter((other) => other !== cell);
    if (!this.#hasScreenshot && !wasUnsure) return this.#select(cell + 1, false);
    this.#selected = this.#unsure[0] ?? null;
    this.#change(this.#size, this.#cells);
    if (this.#selected !== null) return;
    this.#grid.buttons[cell]?.focus({ preventScroll: true });
    const isSameSize = sizeOf(this.#size) === sizeOf(this.#parts.session.game.setup);
    if (this.#isCorrection && wasUnsure && isSameSize) this.#catchUp();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { columns } = this.#size;
    /** @type {Record<string, number | undefined>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const step = steps[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) this.#select((this.#selected ?? 0) + step);
    else if (!this.#type(event.key)) return;
    event.preventDefault();
  }

  /** @param {string} key */
  #type(key) {
    const from = this.#selected ?? 0;
    const typist = this.#typist ?? new Typist(this.#cells, this.#size.columns, from);
    if (!typist.press(key)) return false;
    const cell = Math.min(typist.cell, this.#cells.length - 1);
    this.#unsure = this.#unsure.filter((other) => other !== from);
    this.#select(cell);
    this.#typist = typist;
    // Digits that are no tile yet are shown as they were typed.
    if (this.#cells[cell] === 0) this.#grid.buttons[cell]?.setAttribute("data-typed", typist.text);
    if (typist.hasStopped) this.#complain(t("typing-stopped", { fault: typist.fault }));
    return true;
  }

  /** The rules in play, but for a goal that another size may not reach. Another app is taken to have the usual ones. @returns {GameRequest} */
  #request() {
    const rules = rulesOf(this.#isSolving ? CLASSIC : this.#parts.session.game.setup);
    const size = sizeOf(this.#size);
    return { ...(rules.size === size ? rules : { size, spawn: rules.spawn }), board: spellBoard(this.#cells) };
  }

  /** @param {boolean} isFollowed Its tiles will come from another program. @param {() => unknown} then */
  async #start(isFollowed, then) {
    if (!(await this.#reading)) return this.#text.focus();
    if (this.#typist?.fault) return this.#complain(t("typing-stopped", { fault: this.#typist.fault }));
    try {
      const { game } = this.#parts.session;
      const { setup, state } = game;
      const isUnchanged = this.#isGameInPlay;
      const record = isUnchanged ? game.record(state.moves) : await engine.start(this.#request());
      const { position } = record;
      if (isFollowed) position.setup = { ...position.setup, seed: null };
      if (this.#isCorrection && !isUnchanged) position.state.score = state.score;
      void router.go();
      const needsCopy = position.setup.seed !== setup.seed || (isFollowed && isPlayersOwn(game));
      if (!isUnchanged || needsCopy) await this.#parts.library.takeUp(record);
      then();
    } catch (error) {
      this.#complain(error);
    }
  }
}
