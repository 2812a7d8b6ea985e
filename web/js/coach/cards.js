// One finding of a review: its board, what is said of it, and what can be done with it.

import { messageOf } from "../async.js";
import { button, capitalised, grouped, make } from "../dom.js";
import { notify } from "../view/notices.js";
import { picture } from "./boards.js";
import { playLine } from "./line.js";
import { reasonsOf } from "./words.js";

/** @import { BadLuck, Gamble, Mistake } from "../engine/protocol.js" */
/** @import { Analysis } from "./analysis.js" */

/** Each takes a number of moves made. @typedef {{ show: (moves: number) => unknown, tryAgain: (moves: number) => unknown }} Actions */

const retryButton = (/** @type {() => unknown} */ run) => button("Try again", run, { className: "quiet retry" });

/** @param {string} kind @param {HTMLElement} board @param {string} heading @param {string | HTMLElement} text @param {string[]} more @param {HTMLElement[]} buttons */
const card = (kind, board, heading, text, more, buttons) =>
  make(
    "li",
    { className: kind },
    board,
    make("div", {}, make("strong", {}, heading), make("span", {}, text)),
    ...more.map((sentence) => make("p", {}, sentence)),
    make("div", { className: "buttons" }, ...buttons),
  );

/** @param {Analysis} analysis @param {Mistake} mistake @param {Actions} actions */
export function mistakeCard({ game: { setup }, milliseconds, latest }, mistake, { show, tryAgain }) {
  const { number, label, played, best, reason, headline } = mistake;
  const [time, collapse] = [milliseconds[number - 1], latest?.lessons.collapse];
  const heading = `Move ${grouped(number)}, ${label}${typeof time === "number" ? `, played in ${(time / 1000).toFixed(1)} s` : ""}`;
  const board = picture(setup, mistake.board, { played, best, marked: reason.cells });
  const caption = make("span", {}, headline);
  const play = () =>
    playLine(board, caption, setup, latest?.lessons.level ?? "best", mistake).catch((error) =>
      notify("failure", capitalised(messageOf(error))),
    );
  const more = [...reasonsOf(mistake), ...(collapse?.number === number ? [collapse.text] : [])];
  return card(label, board, heading, caption, more, [
    button("Better line", play),
    retryButton(() => tryAgain(number - 1)),
    button("Show", () => show(number - 1)),
  ]);
}

/** @param {Analysis} analysis @param {Gamble} gamble @param {Actions} actions */
export function gambleCard({ game: { setup } }, { number, board, played, safest, text }, { show, tryAgain }) {
  const buttons = [retryButton(() => tryAgain(number - 1)), button("Show", () => show(number - 1))];
  return card("mistake", picture(setup, board, { played, best: safest }), `Move ${grouped(number)}`, text, [], buttons);
}

/** @param {Analysis} analysis @param {BadLuck} luck @param {Actions} actions */
export function luckCard({ game: { setup } }, { number, board, cell, text }, { show }) {
  const buttons = [button("Show", () => show(number))];
  return card("luck", picture(setup, board, { marked: [cell] }), `After move ${grouped(number)}`, text, [], buttons);
}
