// What a review opens with: the turning point and the costliest habits. And for a long game, its endgames.

import { button, fill, make, setText } from "../base/dom.js";
import { findingCard } from "./cards.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Endgame, Lesson } from "../engine/protocol.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Actions } from "./cards.js" */

/** They would change with every reply, so they wait until the review stops. @param {Find} find @param {Analysis} analysis @param {Actions} actions */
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
