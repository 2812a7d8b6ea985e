// What a review opens with: the turning point and the costliest habits. And for a long game, its endgames.

import { button, counted, grouped, make, setText } from "../dom.js";
import { mistakeCard } from "./cards.js";
import { percent } from "./words.js";

/** @import { Find } from "../dom.js" */
/** @import { Endgame, Lesson } from "../engine/protocol.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Actions } from "./cards.js" */

/** They would change with every reply, so they wait until the review stops. @param {Find} find @param {Analysis} analysis @param {Actions} actions */
export function drawLessons(find, analysis, actions) {
  const { turningPoint, habits = [], endgames = [] } = (analysis.isRunning ? null : analysis.latest?.lessons) ?? {};
  const mistake = turningPoint && analysis.findings.mistakeAt(turningPoint.number);
  setText(find("turning-title"), turningPoint?.title ?? "");
  find("turning-point").replaceChildren(...(mistake ? [mistakeCard(analysis, mistake, actions)] : []));
  find("habits").replaceChildren(...habits.map((habit) => habitItem(analysis, habit, actions)));
  find("endgames").replaceChildren(...endgames.map((endgame) => endgameItem(endgame, actions)));
  find("turning-title").hidden = !mistake;
  find("habits-title").hidden = habits.length === 0;
  find("endgames-title").hidden = endgames.length === 0;
}

/** @param {Analysis} analysis @param {Lesson} lesson @param {Actions} actions */
function habitItem(analysis, { title, advice, count, examples }, actions) {
  const mistakes = examples.flatMap((number) => analysis.findings.mistakeAt(number) ?? []);
  const cards = make("ul", { className: "findings" }, ...mistakes.map((made) => mistakeCard(analysis, made, actions)));
  const summary = make("summary", {}, `${title} (${counted(count, "move")})`);
  return make("li", {}, make("strong", {}, advice), make("details", {}, summary, cards));
}

/** @param {Endgame} endgame @param {Actions} actions */
function endgameItem({ tile, isMade, firstMove, lastMove, accuracy, mistakes }, { show }) {
  const facts = [
    `moves ${grouped(firstMove)} to ${grouped(lastMove)}`,
    ...(accuracy === null ? [] : [`accuracy ${percent(accuracy)}`]),
    counted(mistakes, "costly move"),
  ];
  return make(
    "li",
    {},
    button(`${tile}, ${isMade ? "made" : "not made"}`, () => show(firstMove - 1)),
    facts.join(", "),
  );
}
