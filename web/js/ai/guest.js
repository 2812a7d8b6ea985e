// The user's own AI, which `serve --engine` or Python's `watch` has put among the players.

import { locale, t } from "../base/language.js";
import { exactPoints, paragraph, percent, way } from "../base/words.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";

/** @import { Advice, Direction, Hint } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */

/** Offers to play it, and shows its faults. @param {Parts} parts */
export function welcomeGuest({ roster, autoplay }) {
  const offer = async () => {
    const guest = await roster.chosen();
    const action = { label: t("watch-it"), run: () => router.go("ai").then(() => autoplay.play()) };
    if (guest.needs !== "guest") dismiss("guest");
    else if (!autoplay.running) notify("guest", t("guest-ready", { name: guest.summary }), { sticky: true, action });
  };
  roster.changed.subscribe(offer);
  void offer();
  autoplay.changed.subscribe(() => autoplay.isThinking && dismiss("guest"));
  autoplay.thought.subscribe((latest) => {
    if (latest?.thought.fault) notify("guest", t("guest-paused", { fault: latest.thought.fault }), { sticky: true });
  });
}

/** @param {Hint} hint @param {Advice} advice */
export function coachFigure({ goal }, { chance, points, risk }) {
  if (goal) return chance === null ? "?" : percent(chance);
  return points === null ? percent(risk) : exactPoints(points);
}

/** @param {Hint} hint @param {Direction} choice */
export function coachOpinion({ moves, goal, isExact, riskMoves }, choice) {
  const [best, chosen] = [moves[0], moves.find(({ direction }) => direction === choice)];
  const figures = goal
    ? t("the-chance-of", { goal })
    : isExact
      ? t("the-points-to-come")
      : t("the-risk-of-losing", { moves: riskMoves });
  const opinion = () => {
    if (!best || chosen === best) return t("the-coach-agrees");
    if (chosen?.isFaulted)
      return paragraph([
        t("coach-prefers", { verdict: chosen.verdict, direction: way(best.direction) }),
        chosen.reason?.text,
      ]);
    return chosen?.verdict
      ? t("verdict-coach-would-play", { verdict: chosen.verdict, direction: way(best.direction) })
      : t("coach-would-play", { direction: way(best.direction) });
  };
  return paragraph([opinion(), t("coach-figures", { figures })]);
}

/** A guest's values may be of any size. @param {number} value */
export function guestFigure(value) {
  const isPlain = value === 0 || (Math.abs(value) >= 0.001 && Math.abs(value) < 100_000);
  return isPlain ? value.toLocaleString(locale, { maximumSignificantDigits: 4 }) : value.toExponential(2);
}
