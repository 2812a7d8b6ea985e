// Where a reviewed game's time went.

import { button, fill, make } from "../base/dom.js";
import { t } from "../base/language.js";
import { totalTime } from "../game/game.js";
import { asShown, clockTime, LEAST_SPLIT_RANK } from "../timing/splits.js";
import { valueOf } from "../view/tile.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Actions } from "./cards.js" */

/** @param {Find} find @param {Analysis} analysis @param {Actions} actions */
export async function drawTimes(find, analysis, { show }) {
  const times = analysis.game.milliseconds;
  find("times-title").hidden = !times.some(Boolean);
  fill(find("times"));
  if (!times.some(Boolean)) return;
  const line = await analysis.timeline();
  const timed = [...times, null].indexOf(null);
  const elapsed = (/** @type {number} */ moves) => totalTime(times.slice(0, moves));
  const made = line.rises((cells) => Math.max(LEAST_SPLIT_RANK - 1, ...cells)).filter((moves) => moves <= timed);
  const splits = made.map((moves, place) => {
    const [tile, time] = [valueOf(Math.max(...line.positionAt(moves).state.cells)), elapsed(moves)];
    const text = t("time-for-tile", { time: clockTime(time - asShown(elapsed(made[place - 1] ?? 0))) });
    return make(
      "li",
      {},
      button(t("split", { tile, time: clockTime(time) }), () => show(moves)),
      text,
    );
  });
  const longest = times.reduce(
    (/** @type {number} */ most, time, move) => ((time ?? 0) > (times[most] ?? 0) ? move : most),
    0,
  );
  const thought = [
    button(t("move-number", { number: longest + 1 }), () => show(longest)),
    t("longest-thought", { time: clockTime(times[longest] ?? 0) }),
  ];
  fill(find("times"), ...splits, make("li", {}, ...thought));
}
