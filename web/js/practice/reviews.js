// What Practice keeps of a review: its figures for Progress, and its turning point for My mistakes.

import { button, buttonRow, make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted } from "../base/words.js";
import { Analysis } from "../review/analysis.js";
import { isFinished, resultsOf } from "../game/results.js";
import { rulesKey } from "../store/summary.js";
import { notify } from "../view/notices.js";
import { exerciseOf } from "./exercise.js";
import * as records from "./records.js";

/** @import { Result } from "../game/results.js" */
/** @import { GameSummary } from "../store/summary.js" */
/** @import { Visit } from "./screen.js" */

const GAMES_AT_A_TIME = 10;
/** A longer game that had the AI's help was almost surely played by it, and takes long to review. */
const MAX_AIDED_MOVES = 3000;

/** It names the game as it stood, whatever id each browser has given it. @param {Pick<GameSummary, "setup" | "state">} game */
export const reviewKey = ({ setup, state }) => `${rulesKey(setup)} ${setup.seed} ${state.moves} ${state.score}`;

/** @param {GameSummary} game As it stood when it was reviewed. @param {Analysis} analysis It is complete. */
export async function keepReview(game, { latest, findings }) {
  if (!latest) return;
  const [{ level, accuracy, habits, turningPoint }, at] = [latest.report, Date.now()];
  // The words are part of the stored format, though Progress takes its own from the catalogue.
  const costs = habits.map(({ habit, title, advice, count, cost }) => ({ habit, title, advice, count, cost }));
  await records.add("review", reviewKey(game), { at, level, accuracy, habits: costs });

  const fault = turningPoint && findings.faultAt(turningPoint.number);
  if (!fault || findings.aided.has(turningPoint.number)) return;
  const card = { at, exercise: exerciseOf(game.setup, fault), played: game.updated, successes: 0, tries: 0, due: at };
  await records.update("mistake", `${rulesKey(game.setup)} ${fault.finding.board}`, (known) => known ?? card);
}

/** A button that reviews the latest finished games, if any is waiting. @param {Visit} visit @param {Result[]} [games] */
export async function offerToReview(visit, games) {
  const finished = games ?? resultsOf(await visit.parts.library.summaries(), isFinished);
  const reviews = await records.all("review");
  const waiting = finished
    .filter(
      (game) => !game.isPart && !reviews.has(reviewKey(game)) && !(game.help.ai && game.state.moves > MAX_AIDED_MOVES),
    )
    .slice(0, GAMES_AT_A_TIME);
  if (waiting.length === 0) return [];
  const news = make("p", { className: "footnote", role: "status" });
  const start = button(t("review-games", { games: counted(waiting.length, "finished-game") }), async () => {
    if (start.ariaDisabled === "true") return;
    start.ariaDisabled = "true";
    const failures = [];
    for (const [place, { id }] of waiting.entries()) {
      setText(news, t("reviewing-game", { place: place + 1, count: waiting.length }));
      failures.push(await review(visit, id));
    }
    const failure = failures.find(Boolean);
    if (failure && !visit.signal.aborted) notify("review", t("review-failed", { cause: failure }), { sticky: true });
    visit.refresh();
  });
  return [buttonRow(start), news];
}

/** Gives the cause of a failure, if there was one. @param {Visit} visit @param {string} id */
async function review({ parts: { library, level }, signal }, id) {
  const found = signal.aborted ? null : await library.find(id);
  const game = found?.redoable ? await found.copy() : found;
  if (!game) return t("damaged-or-gone");
  const [summary, analysis] = [game.summary(""), new Analysis(game, await level.of(game))];
  if (signal.aborted) return "";
  signal.addEventListener("abort", () => analysis.cancel());
  await analysis.run();
  if (analysis.isComplete) await keepReview(summary, analysis);
  return analysis.failure;
}
