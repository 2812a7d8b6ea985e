// Plays the better line on a mistake's own small board.

import { sleep } from "../base/async.js";
import { make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { way } from "../base/words.js";
import { positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { BoardView } from "../view/board.js";

/** @import { Direction, Level, Setup } from "../engine/protocol.js" */

const LOOK_MS = 550;
const SLIDE_MS = 400;
const LAST_LOOK_MS = 1500;

/**
 * The picture and its caption come back when the line is over.
 * @param {HTMLElement} picture @param {HTMLElement} caption @param {{ setup: Setup, cells: number[] }} board
 * @param {Level} level @param {Direction} best
 */
export async function playLine(picture, caption, { setup, cells }, level, best) {
  if (!picture.isConnected) return;
  const headline = caption.textContent;
  const start = positionOf({ setup, cells });
  const element = make("div");
  const room = make("div", { className: "line-room" }, element);
  Object.assign(room.style, { width: `${picture.offsetWidth}px`, height: `${picture.offsetHeight}px` });
  const view = new BoardView(element);
  view.draw(start, null);
  picture.replaceWith(room);
  try {
    const line = await engine.line(start, level, best);
    for (const [index, { state, last }] of line.entries()) {
      setText(
        caption,
        t("line-step", { step: index + 1, count: line.length, direction: last ? way(last.direction) : "" }),
      );
      view.point(last?.direction ?? null);
      await sleep(LOOK_MS);
      view.draw({ setup, state }, last);
      await sleep(SLIDE_MS);
    }
    view.point(null);
    await sleep(LAST_LOOK_MS);
  } finally {
    room.replaceWith(picture);
    setText(caption, headline);
  }
}
