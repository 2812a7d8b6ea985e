// The user's own AI, which `serve --engine` or Python's `watch` has put among the players.

import { exactPoints, percent } from "../coach/words.js";
import { capitalised } from "../dom.js";
import { dismiss, notify } from "../view/notices.js";

/** @import { Advice, Direction, Hint } from "../engine/protocol.js" */
/** @import { Autoplay } from "./autoplay.js" */
/** @import { Roster } from "./roster.js" */

/** Offers to play it, and shows its faults. @param {Roster} roster @param {Autoplay} autoplay */
export async function welcomeGuest(roster, autoplay) {
  const guest = await roster.chosen();
  if (guest.needs !== "guest") return;
  const action = { label: "Watch it", run: () => autoplay.play() };
  notify("guest", `Your AI is ready: ${guest.summary}`, { sticky: true, action });
  autoplay.changed.subscribe(() => autoplay.isThinking && dismiss("guest"));
  autoplay.thought.subscribe((latest) => {
    if (latest?.thought.fault) notify("guest", `Paused: ${latest.thought.fault}`, { sticky: true });
  });
}

/** @param {Hint} hint @param {Advice} advice */
export function coachFigure({ basis }, { chance, points, risk }) {
  if (basis === "chance" && chance !== null) return percent(chance);
  return basis === "points" && points !== null ? exactPoints(points) : percent(risk);
}

/** @param {Hint} hint @param {Direction} choice */
export function coachOpinion({ moves, basis, goal, riskMoves }, choice) {
  const [best, chosen] = [moves[0], moves.find(({ direction }) => direction === choice)];
  const figures = {
    chance: `the chance of ${goal}`,
    points: "the points to come",
    facts: `the risk of losing within ${riskMoves} moves`,
  };
  const verdict = chosen?.label
    ? `${capitalised(chosen.label)}: the coach prefers ${best?.direction}. ${chosen.reason?.text ?? ""}`.trim()
    : chosen === best
      ? "The coach agrees."
      : basis === "facts"
        ? `The coach would play ${best?.direction}.`
        : `Good too: the coach would play ${best?.direction}.`;
  return `${verdict} Its figures are ${figures[basis]}.`;
}

/** A guest's values may be of any size. @param {number} value */
export function guestFigure(value) {
  const isPlain = value === 0 || (Math.abs(value) >= 0.001 && Math.abs(value) < 100_000);
  return isPlain ? value.toLocaleString("en", { maximumSignificantDigits: 4 }) : value.toExponential(2);
}
