// The board on which every mode is played: a prompt above it, and the moves, a verdict and buttons below.

import { button, buttonRow, make, setChildren, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { paragraph, way, wayLabel } from "../base/words.js";
import { connection, DIRECTIONS } from "../engine/engine.js";
import { listenToSwipes } from "../input/swipe.js";
import { BoardView } from "../view/board.js";

/** @import { Direction } from "../engine/protocol.js" */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 24;

/** As the keys lie. @type {[Direction, string][]} */
const PAD = [
  ["left", "←"],
  ["up", "↑"],
  ["down", "↓"],
  ["right", "→"],
];

/** @param {string} input @returns {input is Direction} */
export const isMove = (input) => DIRECTIONS.some((direction) => direction === input);

export class Drill {
  #prompt = make("p", { className: "prompt", ariaLive: "polite" });
  #progress = make("p", { className: "footnote" });
  #frame = make("div");
  board = new BoardView(this.#frame);
  #room = make("div", { className: "room" }, this.#frame);
  #pad = PAD.map(([direction, sign]) => {
    const key = button(make("b", { ariaHidden: "true" }, sign), () => this.give(direction));
    return { direction, key, note: key.appendChild(make("small")) };
  });
  #verdict = make("p", { className: "verdict", role: "status" });
  #speech = make("p", { className: "unseen", ariaLive: "polite" });
  #buttons = buttonRow();
  #keys = make(
    "div",
    { className: "pad", role: "group", ariaLabel: t("direction-pad") },
    ...this.#pad.map(({ key }) => key),
  );
  root = make(
    "div",
    { className: "drill" },
    make("div", { className: "heading" }, this.#progress, this.#prompt),
    this.#room,
    this.#keys,
    this.#verdict,
    this.#buttons,
    this.#speech,
  );
  /** Where each move is judged, a key that is held counts once. */
  takesHeldKeys = false;
  /** A key that comes while the last is being judged waits here. @type {string[]} */
  #inputs = [];
  /** @type {(value?: unknown) => void} */
  #wake = () => {};
  /** @type {{ label: string, click: MouseEvent } | null} */
  #lastTap = null;

  /** @param {AbortSignal} signal It ends the drill. */
  constructor(signal) {
    this.board.grid.ariaLabel = t("practice-board");
    this.annotate({});
    listenToSwipes(this.#room, this.#frame, (direction) => this.give(direction), signal);
    connection.changed.subscribe(() => this.forgetKeys(), signal);
  }

  /** @param {string} progress @param {string} prompt */
  introduce(progress, prompt) {
    setText(this.#progress, progress);
    this.instruct(prompt);
  }

  /** @param {string} prompt */
  instruct(prompt) {
    setText(this.#prompt, prompt);
  }

  /** Only a screen reader hears it. @param {string} text */
  announce(text) {
    this.#speech.replaceChildren(text);
  }

  /** @param {"right" | "wrong" | ""} tone @param {string} heading @param {(string | undefined)[]} sentences */
  say(tone, heading, ...sentences) {
    this.setTone(tone);
    const text = paragraph(sentences);
    this.#verdict.replaceChildren(...(heading ? [make("strong", {}, heading), " "] : []), text);
  }

  /** @param {"right" | "wrong" | ""} tone */
  setTone(tone) {
    this.#verdict.className = `verdict ${tone}`;
  }

  /** For a move that is not made. @param {Direction} direction @param {boolean} isLegal If so, it breaks a formation. */
  refuse(direction, isLegal) {
    this.board.nudge(direction);
    this.say(
      "",
      "",
      isLegal ? t("would-shift", { direction: way(direction) }) : t("nothing-moves", { direction: way(direction) }),
    );
  }

  /** Writes a few words on each move's button. @param {Partial<Record<Direction, string>>} notes */
  annotate(notes) {
    for (const { direction, key, note } of this.#pad) {
      setText(note, notes[direction] ?? "");
      key.ariaLabel = [wayLabel(direction), notes[direction]].filter(Boolean).join(": ");
    }
  }

  /** Shows other things in place of the board and the moves, or else those again. @param {[board: HTMLElement, keys: HTMLElement]} [standIns] */
  swap([board, keys] = [this.#frame, this.#keys]) {
    // The board stays in the page, since a finger may still be on it.
    this.#frame.hidden = board !== this.#frame;
    setChildren(this.#room, [...new Set([this.#frame, board])]);
    this.#room.nextElementSibling?.replaceWith(keys);
    this.#offer([], false);
  }

  /** A direction, a button's label, or whatever else a mode waits for. @param {string} input */
  give(input) {
    // Keys pressed at a frozen board would all land at once when the engine came back.
    if (isMove(input) && !connection.up) return;
    this.#lastTap = null;
    this.#inputs.push(input);
    this.#wake();
  }

  /** A key that was meant for one board must not answer the next. */
  forgetKeys() {
    this.#inputs = [];
  }

  /** Waits for a move, or for one of these buttons. @param {string[]} labels */
  move(...labels) {
    this.#offer(labels, true);
    if (!document.activeElement?.matches("dialog button")) this.board.grid.focus({ preventScroll: true });
    return this.next((input) => isMove(input) || labels.includes(input));
  }

  /** Waits for one of these buttons. Enter presses the first. @param {string[]} labels @param {(input: string) => boolean} [isAlsoWanted] */
  choose(labels, isAlsoWanted) {
    this.#offer(labels, false);
    if (!document.activeElement?.matches(".title button"))
      this.#buttons.querySelector("button")?.focus({ preventScroll: true });
    return this.next((input) => labels.includes(input) || Boolean(isAlsoWanted?.(input)));
  }

  /** @param {(input: string) => boolean} isWanted @returns {Promise<string>} */
  async next(isWanted) {
    for (;;) {
      if (this.#inputs.length === 0) {
        this.root.ariaBusy = "false";
        await new Promise((resolve) => (this.#wake = resolve));
        this.root.ariaBusy = "true";
      }
      const input = this.#inputs.shift() ?? "";
      if (isWanted(input)) return input;
    }
  }

  /** Buttons that are offered again stay, and so keep the focus. @param {string[]} labels @param {boolean} takesMoves */
  #offer(labels, takesMoves) {
    for (const { key } of this.#pad) key.ariaDisabled = String(!takesMoves);
    const wanted = `${takesMoves} ${labels}`;
    if (this.#buttons.dataset.offered === wanted) return;
    this.#buttons.dataset.offered = wanted;
    const look = (/** @type {number} */ place) => ({ className: place === 0 && !takesMoves ? "" : "quiet" });
    const press = (/** @type {string} */ label) => (/** @type {MouseEvent} */ click) => this.#press(label, click);
    this.#buttons.replaceChildren(...labels.map((label, place) => button(label, press(label), look(place))));
  }

  /** The second half of a double tap was not meant for a button that has come since the first. @param {string} label @param {MouseEvent} click */
  #press(label, click) {
    const last = this.#lastTap;
    const isNear = last && Math.hypot(click.x - last.click.x, click.y - last.click.y) < DOUBLE_TAP_PX;
    if (isNear && click.detail > 0 && label !== last.label && click.timeStamp - last.click.timeStamp < DOUBLE_TAP_MS)
      return;
    this.give(label);
    this.#lastTap = { label, click };
  }
}
