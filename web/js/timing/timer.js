// The timer under the board, with the latest split against the player's best.

import { make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { rulesKey } from "../store/summary.js";
import { valueOf } from "../view/tile.js";
import { bestTimes, clockTime, LEAST_SPLIT_RANK } from "./splits.js";

/** @import { Parts } from "../game/parts.js" */

const TICK_MS = 100;

/** @param {HTMLElement} root @param {Parts} parts */
export function showTimer(root, { session, settings, library }) {
  const [time, split] = [root.appendChild(make("b", { role: "timer" })), root.appendChild(make("span"))];
  /** Of the other games with these rules. @type {Map<number, number>} */
  let best = new Map();
  /** @type {number | null} */
  let elapsed = null;
  let ticking = 0;
  const tick = () => setText(time, elapsed === null ? "–" : clockTime(elapsed + session.clock.milliseconds));

  const draw = () => {
    const { game } = session;
    elapsed = game.elapsed;
    tick();
    const last = game.marks.splits?.findLast(({ rank, move }) => rank >= LEAST_SPLIT_RANK && move <= game.state.moves);
    if (elapsed === null || !last) return setText(split, elapsed === null ? t("untimed") : "");
    const rival = best.get(last.rank);
    const text = t("split", { tile: valueOf(last.rank), time: clockTime(last.milliseconds) });
    const lead =
      rival !== undefined &&
      `${last.milliseconds < rival ? "−" : "+"}${clockTime(Math.abs(last.milliseconds - rival))}`;
    setText(split, lead ? t("split-against-best", { split: text, lead }) : text);
  };
  const findBest = async () => {
    const [others, { id, setup }] = [await library.summaries(), session.game];
    best = bestTimes(others.filter((other) => other.id !== id && rulesKey(other.setup) === rulesKey(setup)));
    draw();
  };
  const follow = () => {
    root.hidden = !settings.values.timer;
    clearInterval(ticking);
    if (root.hidden) return;
    ticking = setInterval(tick, TICK_MS);
    draw();
    void findBest();
  };
  session.changed.subscribe(({ cause }) => root.hidden || (cause === "open" ? follow() : draw()));
  settings.watch(["timer"], follow);
  follow();
}
