// What Practice keeps of a review: its figures for Progress, and its turning point for My mistakes.

import { isPlayersOwn, rulesKey } from "../store/summary.js";
import { exerciseOf } from "./exercise.js";
import * as records from "./records.js";

/** @import { Analysis } from "../coach/analysis.js" */
/** @import { Library } from "../game/library.js" */
/** @import { GameSummary } from "../store/summary.js" */

/** Newest first. A win counts, even if the game goes on. @param {Library} library */
export async function finishedGames(library) {
  const games = await library.summaries();
  return games.filter((game) => (game.state.over || game.state.won) && game.state.moves > 0 && isPlayersOwn(game));
}

/** It names the game as it stood, whatever id each browser has given it. @param {Pick<GameSummary, "setup" | "state">} game */
export const reviewKey = ({ setup, state }) => `${rulesKey(setup)} ${setup.seed} ${state.moves} ${state.score}`;

/** @param {GameSummary} game As it stood when it was reviewed. @param {Analysis} analysis It is complete. */
export async function keepReview(game, { latest, findings }) {
  if (!latest) return;
  const [{ level, accuracy, habits, turningPoint }, at] = [latest.report, Date.now()];
  const costs = habits.map(({ habit, title, advice, count, cost }) => ({ habit, title, advice, count, cost }));
  await records.add("review", reviewKey(game), { at, level, accuracy, habits: costs });

  const fault = turningPoint && findings.faultAt(turningPoint.number);
  if (!fault || findings.aided.has(turningPoint.number)) return;
  const card = { at, exercise: exerciseOf(game.setup, fault), played: game.updated, successes: 0, tries: 0, due: at };
  await records.update("mistake", `${rulesKey(game.setup)} ${fault.finding.board}`, (known) => known ?? card);
}
