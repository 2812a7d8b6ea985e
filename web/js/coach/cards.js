// One finding of a review: its board, what is said of it, and what can be done with it.

import { button, buttonRow, make } from "../base/dom.js";
import { capitalised, messageOf } from "../base/words.js";
import { notify } from "../view/notices.js";
import { picture } from "./boards.js";
import { playLine } from "./line.js";

/** @import { Finding } from "../engine/protocol.js" */
/** @import { Analysis } from "./analysis.js" */

/** Each takes a number of moves made. @typedef {{ show: (moves: number) => unknown, tryAgain: (moves: number) => unknown }} Actions */

/** @param {Analysis} analysis @param {Finding} finding @param {Actions} actions */
export function findingCard({ game: { setup }, milliseconds, latest, length }, finding, { show, tryAgain }) {
  const { kind, movesMade, arrows, marked, heading, lines } = finding;
  const [played, best] = arrows ?? [];
  const time = played && milliseconds[movesMade];
  const board = picture(setup, finding.board, { played, best, marked });
  const caption = make("span", {}, lines[0] ?? "");
  const play = () =>
    best &&
    playLine(board, caption, { setup, cells: finding.board }, latest?.report.level ?? "best", best).catch((error) =>
      notify("failure", capitalised(messageOf(error))),
    );
  const buttons = [
    best && button("Better line", play),
    movesMade < length && button("Try again", () => tryAgain(movesMade), { className: "quiet retry" }),
    button("Show", () => show(movesMade)),
  ];
  const title = typeof time === "number" ? `${heading}, played in ${(time / 1000).toFixed(1)} s` : heading;
  return make(
    "li",
    { className: kind },
    board,
    make("div", {}, make("strong", {}, title), caption),
    ...lines.slice(1).map((sentence) => make("p", {}, sentence)),
    buttonRow(...buttons),
  );
}
