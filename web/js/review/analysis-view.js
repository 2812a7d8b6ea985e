// What the analysis board shows.

import { button, buttonRow, fill, make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, exactPercent, exactPoints, listed, percent, wayLabel } from "../base/words.js";
import { ButtonGrid, tileButton } from "../coach/boards.js";
import { arrow } from "../view/tile.js";
import { sharedMoves } from "./tree.js";

/** @import { Direction, Hint, NewTiles, Position } from "../engine/protocol.js" */
/** @import { Branch, Tree } from "./tree.js" */

/**
 * A move that waits for its new tile. `spawn` and `dealt` are the cell and rank that chance would give it.
 * @typedef {{ direction: Direction, cells: number[], spawn: number, dealt: number, rank: number, ranks: number[], rated: NewTiles | null }} Choice
 */

/**
 * @typedef {object} Commands
 * @property {(moves: number) => unknown} go
 * @property {(by: "move" | "stage" | "mistake", step: number) => unknown} jump
 * @property {(direction: Direction) => unknown} choose
 * @property {(rank: number) => unknown} chooseTile
 * @property {(cell: number | null) => unknown} place Null leaves it to chance.
 * @property {(branch: Branch | null) => unknown} follow
 * @property {(branch: Branch) => unknown} remove
 * @property {() => unknown} cancel Drops the move that waits for its tile.
 * @property {() => unknown} togglePractice
 */

/** As the keys lie. @type {Record<Direction, string>} */
const SIGNS = { left: "←", up: "↑", down: "↓", right: "→" };
const MOVES_NAMED = 8;

/** @param {{ goal: number | null }} figures @param {boolean} isExact */
const formatOf = ({ goal }, isExact) => (goal === null ? exactPoints : isExact ? exactPercent : percent);

export class AnalysisView {
  board = make("div", { id: "analysis-board", className: "mini", role: "group", ariaLabel: t("board") });
  room = make("div", { className: "room" }, this.board);
  scrubber = make("input", { id: "scrubber", type: "range", min: "0", ariaLabel: t("moves-made") });
  place = make("strong", { id: "analysis-place" });
  remark = make("span", { id: "analysis-remark" });
  figures = make("p", { id: "analysis-figures", className: "footnote" });
  note = make("p", { className: "footnote" });
  keys = make("p", { className: "footnote by-keys" });
  #tiles = make("div", { className: "tile-buttons", role: "group", ariaLabel: t("new-tile") });
  #variations = make("ul", { id: "variations" });
  /** What the list was last drawn from. */
  #listed = "";
  #commands;
  #grid;
  #moves;
  #chooser;

  /** @param {Element} body @param {Commands} commands */
  constructor(body, commands) {
    this.#commands = commands;
    this.#grid = new ButtonGrid(this.board, commands.place);
    this.scrubber.oninput = () => commands.go(this.scrubber.valueAsNumber);
    this.#moves = /** @type {[Direction, string][]} */ (Object.entries(SIGNS)).map(([direction, sign]) => {
      const key = button(make("b", { ariaHidden: "true" }, sign), () => commands.choose(direction));
      return { direction, key, figure: key.appendChild(make("small")) };
    });
    /** @type {(sign: string, by: Parameters<Commands["jump"]>[0], step: number, label: string) => HTMLElement} */
    const jumper = (sign, by, step, label) =>
      button(sign, () => commands.jump(by, step), { className: "quiet", ariaLabel: label, title: label });
    const steps = [
      jumper("|‹", "stage", -1, t("earlier-stage")),
      jumper("«", "mistake", -1, t("earlier-bad-move")),
      jumper("‹", "move", -1, t("one-move-back")),
      jumper("›", "move", 1, t("one-move-on")),
      jumper("»", "mistake", 1, t("later-bad-move")),
      jumper("›|", "stage", 1, t("later-stage")),
    ];
    this.#chooser = make(
      "div",
      { id: "analysis-chooser", className: "row" },
      this.#tiles,
      button(t("any-tile"), () => commands.place(null)),
      button("×", commands.cancel, { className: "plain", ariaLabel: t("cancel") }),
    );
    this.practice = button(t("practise-from-here"), commands.togglePractice);
    const side = [
      make(
        "div",
        { id: "analysis-moves", role: "group", ariaLabel: t("direction-pad") },
        ...this.#moves.map(({ key }) => key),
      ),
      this.figures,
      make("div", { id: "analysis-navigation" }, this.#chooser, make("div", { className: "steps" }, ...steps)),
      this.scrubber,
      make("p", { id: "analysis-text", role: "status" }, this.place, " ", this.remark),
      buttonRow(this.practice),
      this.#variations,
      this.note,
      this.keys,
    ];
    fill(body, this.room, make("div", { id: "analysis-side" }, ...side));
  }

  focusEmptyCell() {
    this.#grid.buttons.find((key) => !key.disabled)?.focus();
  }

  /** @param {Tree} tree @param {Choice | null} choice @param {Hint | null} hint */
  draw(tree, choice, hint) {
    const { position, at, end } = tree;
    this.#drawBoard(position, choice, hint, tree.next);
    this.#drawMoves(choice?.direction ?? tree.next, hint);
    this.#chooser.hidden = !choice;
    if (choice && this.#tiles.dataset.ranks !== String(choice.ranks))
      fill(
        this.#tiles,
        ...choice.ranks.map((rank) => tileButton(rank, () => this.#commands.chooseTile(rank))),
      ).dataset.ranks = String(choice.ranks);
    for (const [place, key] of [...this.#tiles.children].entries())
      key.ariaPressed = String(choice?.ranks[place] === choice?.rank);
    Object.assign(this.scrubber, { max: String(end), value: String(at) });
    const stage = tree.isOnGame
      ? t("stage-of", { stage: tree.stages.filter((first) => first <= at).length, count: tree.stages.length })
      : t("in-variation");
    const move = tree.isOnGame && at === tree.game.length ? t("the-last-board") : t("move-number", { number: at + 1 });
    setText(this.place, listed([move, counted(position.state.score, "point"), stage]));
    this.#drawVariations(tree);
  }

  /** @param {Position} position @param {Choice | null} choice @param {Hint | null} hint @param {Direction | undefined} played */
  #drawBoard({ setup, state }, choice, hint, played) {
    const cells = choice?.cells ?? state.cells;
    this.#grid.draw(setup, cells);
    const rated = choice?.rated?.tiles.filter(({ rank }) => rank === choice.rank) ?? [];
    for (const [cell, key] of this.#grid.buttons.entries()) {
      const value = rated.find((tile) => tile.cell === cell)?.chance;
      const figure = choice?.rated && value !== undefined ? formatOf(choice.rated, false)(value) : "";
      key.disabled = !choice || cells[cell] !== 0;
      key.dataset.figure = key.title = figure;
    }
    for (const old of this.board.querySelectorAll(".arrow")) old.remove();
    const best = hint?.moves[0]?.direction;
    const isFaulted = hint?.moves.some((move) => move.direction === played && move.isFaulted);
    if (!choice && played && isFaulted) this.board.append(arrow(played, "played"));
    if (!choice && best) this.board.append(arrow(best, "best"));
  }

  /** @param {Direction | undefined} shown @param {Hint | null} hint */
  #drawMoves(shown, hint) {
    for (const { direction, key, figure } of this.#moves) {
      const advice = hint?.moves.find((move) => move.direction === direction);
      const value = advice?.chance ?? advice?.points ?? null;
      setText(figure, hint && advice ? (value === null ? "?" : formatOf(hint, hint.isExact)(value)) : "");
      key.ariaLabel = [wayLabel(direction), figure.textContent].filter(Boolean).join(": ");
      key.ariaDisabled = String(hint !== null && !advice);
      key.ariaPressed = String(direction === shown);
      key.classList.toggle("advised", hint?.moves[0]?.direction === direction);
    }
    const { goal = null, isExact = false } = hint ?? {};
    const measure = goal
      ? t(isExact ? "exact-chance-of" : "the-chance-of", { goal })
      : isExact && t("exact-points-to-come");
    setText(this.figures, measure ? t("figures-are", { measure }) : "");
  }

  /** One that begins as the one above it does is set in, and named from where they part. @param {Tree} tree */
  #drawVariations({ branches, branch: shown }) {
    const spelt = JSON.stringify([
      branches.map(({ from, steps }) => from + steps),
      branches.findIndex((each) => each === shown),
    ]);
    if (spelt === this.#listed) return;
    this.#listed = spelt;
    /** @type {(label: string, branch: Branch | null) => HTMLElement} */
    const link = (label, branch) =>
      button(label, () => this.#commands.follow(branch), { className: "quiet", ariaCurrent: String(branch === shown) });
    const items = branches.map((branch, place) => {
      const above = branches[place - 1];
      const shared = above ? sharedMoves(above, branch) : 0;
      const count = branch.line.length - shared;
      const signs = Array.from(
        { length: Math.min(count, MOVES_NAMED) },
        (_, move) => SIGNS[branch.line.directionAt(shared + move) ?? "up"],
      );
      const label = t("labelled", {
        label: t("move-number", { number: branch.from + shared + 1 }),
        text: signs.join(" ") + (count > MOVES_NAMED ? " …" : ""),
      });
      const remove = button("×", () => this.#commands.remove(branch), {
        className: "plain",
        ariaLabel: t("remove-variation", { name: label }),
      });
      return make("li", { className: shared > 0 ? "row inner" : "row" }, link(label, branch), remove);
    });
    const hadFocus = this.#variations.contains(document.activeElement);
    fill(
      this.#variations,
      items.length > 0 && make("li", { className: "row" }, link(t("the-game-itself"), null)),
      ...items,
    );
    if (hadFocus) this.scrubber.focus({ preventScroll: true });
  }
}
