// A review's findings as cards, and the lessons that it opens with.

import { button, buttonRow, fill, make, setText } from "../base/dom.js";
import { capitalised, t } from "../base/language.js";
import { messageOf, withDecimals } from "../base/words.js";
import { notify } from "../view/notices.js";
import { picture } from "../coach/boards.js";
import { playLine } from "./line.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Endgame, Finding, Lesson } from "../engine/protocol.js" */
/** @import { Analysis } from "./analysis.js" */

/** `show` opens the analysis board after a number of moves. @typedef {{ show: (moves: number) => unknown }} Actions */

/** Its board, what is said of it, and what can be done with it. @param {Analysis} analysis @param {Finding} finding @param {Actions} actions */
export function findingCard({ game: { setup, milliseconds }, latest }, finding, { show }) {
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
  const buttons = [best && button(t("better-line"), play), button(t("analyse"), () => show(movesMade))];
  const title = time ? t("played-in", { heading, seconds: withDecimals(time / 1000, 1) }) : heading;
  return make(
    "li",
    { className: kind },
    board,
    make("div", {}, make("strong", {}, title), caption),
    ...lines.slice(1).map((sentence) => make("p", {}, sentence)),
    buttonRow(...buttons),
  );
}

/** The turning point, the costliest habits and a long game's endgames. They would change with every reply, so they wait until the review stops. @param {Find} find @param {Analysis} analysis @param {Actions} actions */
export function drawLessons(find, analysis, actions) {
  const { turningPoint, habits = [], endgames = [] } = (analysis.isRunning ? null : analysis.latest?.report) ?? {};
  const turn = turningPoint && (turningPoint.finding ?? analysis.findings.faultAt(turningPoint.number)?.finding);
  setText(find("turning-title"), turningPoint?.title ?? "");
  fill(find("turning-point"), turn && findingCard(analysis, turn, actions));
  find("habits").replaceChildren(...habits.map((habit) => habitItem(analysis, habit, actions)));
  find("endgames").replaceChildren(...endgames.map((endgame) => endgameItem(endgame, actions)));
  find("turning-title").hidden = !turn;
  find("habits-title").hidden = habits.length === 0;
  find("endgames-title").hidden = endgames.length === 0;
}

/** @param {Analysis} analysis @param {Lesson} lesson @param {Actions} actions */
function habitItem(analysis, { heading, advice, examples }, actions) {
  const found = examples.flatMap((number) => analysis.findings.faultAt(number)?.finding ?? []);
  const cards = make(
    "ul",
    { className: "findings" },
    ...found.map((finding) => findingCard(analysis, finding, actions)),
  );
  const summary = make("summary", {}, heading);
  return make("li", {}, make("strong", {}, advice), make("details", {}, summary, cards));
}

/** @param {Endgame} endgame @param {Actions} actions */
const endgameItem = ({ heading, text, firstMove }, { show }) =>
  make(
    "li",
    {},
    button(heading, () => show(firstMove - 1)),
    text,
  );
