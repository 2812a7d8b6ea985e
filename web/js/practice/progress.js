// Progress: how the player's own games have gone, for each board.

import { oneAtATime } from "../base/async.js";
import { button, field, fill, footnote, make } from "../base/dom.js";
import { loadCatalogue, t } from "../base/language.js";
import { counted, grouped, listed, paragraph, percent } from "../base/words.js";
import { CLASSIC } from "../engine/boards.js";
import { isFinished, resultsOf } from "../game/results.js";
import { isHelped } from "../store/summary.js";
import { bestTimes, clockTime } from "../timing/splits.js";
import * as router from "../view/router.js";
import { valueOf } from "../view/tile.js";
import { chart } from "./chart.js";
import { fetchLessons } from "./learn.js";
import { lead } from "./menu.js";
import * as records from "./records.js";
import { offerToReview, reviewKey } from "./reviews.js";

/** @import { GameSummary } from "../store/summary.js" */
/** @import { HabitCost, Records } from "./record-kinds.js" */
/** @import { Mode, Visit } from "./screen.js" */

/** Older habits may have been cured. */
const RECENT_REVIEWS = 20;
const MAX_HABITS = 3;

/** The choices last until the page closes. */
const shown = { board: "", withHelped: false };

/** Scores under other odds cannot be compared. @param {GameSummary} game */
const boardOf = ({ setup: { rows, columns, spawn } }) =>
  listed([`${rows}×${columns}`, spawn !== CLASSIC.spawn && t("new-tiles-are", { spawn })]);

/** @type {Mode} */
export const progress = {
  title: t("progress"),
  about: t("progress-about"),
  async run(visit) {
    const [saved, reviews] = await Promise.all([visit.parts.library.summaries(), records.all("review")]);
    const finished = resultsOf(saved, isFinished);
    const timed = saved.filter((game) => bestTimes([game]).size > 0);
    if (finished.length === 0 && timed.length === 0) return visit.show(lead(t("progress-empty")));
    const options = [...new Set([...finished, ...timed].map(boardOf))].map((name) =>
      make("option", { selected: name === shown.board }, name),
    );
    const board = make("select", { id: "progress-board" }, ...options);
    const withHelped = make("input", { type: "checkbox", checked: shown.withHelped });
    const content = make("div");
    const draw = async () => {
      Object.assign(shown, { board: board.value, withHelped: withHelped.checked });
      const games = resultsOf(
        saved,
        (game) => isFinished(game) && boardOf(game) === shown.board && (shown.withHelped || !isHelped(game)),
      );
      const times = timeTable(saved.filter((game) => boardOf(game) === shown.board));
      fill(content, ...(await report(visit, games, reviews)), ...times);
    };
    board.onchange = withHelped.onchange = oneAtATime(draw);
    await draw();
    visit.show(
      field(t("board"), board),
      make("label", { className: "check row" }, withHelped, t("include-helped")),
      content,
    );
  },
};

/** @param {Visit} visit @param {GameSummary[]} newestFirst @param {Map<string, Records["review"]>} reviews */
async function report(visit, newestFirst, reviews) {
  if (newestFirst.length === 0) return [make("p", {}, t("no-unaided-game"))];
  const games = [...newestFirst].reverse();
  const series = (/** @type {(game: GameSummary) => number | null | undefined} */ measure) =>
    games.flatMap((game) => {
      const value = measure(game);
      return typeof value === "number" ? [{ value, time: game.updated }] : [];
    });
  const [scores, ranks] = [series(({ state }) => state.score), series(({ state }) => Math.max(...state.cells))];
  const accuracies = series((game) => reviews.get(reviewKey(game))?.accuracy);
  const extreme = (/** @type {typeof Math.max} */ pick, /** @type {typeof scores} */ points) =>
    points.map(({ value }) => value).reduce((a, b) => pick(a, b));
  const [topScore, topRank] = [extreme(Math.max, scores), extreme(Math.max, ranks)];
  const reviewed = newestFirst.flatMap((game) => reviews.get(reviewKey(game)) ?? []);
  const won = games.filter(({ state }) => state.won).length;
  return [
    lead(t("progress-summary", { games: counted(games.length, "game"), won, topScore })),
    chart(t("score"), scores, grouped, [0, topScore]),
    chart(t("largest-tile"), ranks, (rank) => String(valueOf(rank)), [
      Math.min(extreme(Math.min, ranks), topRank - 1),
      topRank,
    ]),
    accuracies.length > 0 && chart(t("accuracy"), accuracies, percent, [0, 1]),
    footnote(paragraph([t("chart-explained"), describeReviews(reviewed.length, accuracies.length)])),
    ...(await offerToReview(visit, newestFirst)),
    ...(await habitList(reviewed.slice(0, RECENT_REVIEWS))),
  ];
}

/** @param {GameSummary[]} games */
function timeTable(games) {
  const rows = [...bestTimes(games)].map(([rank, time]) =>
    make("tr", {}, make("th", { scope: "row" }, String(valueOf(rank))), make("td", {}, clockTime(time))),
  );
  return rows.length > 0
    ? [make("h3", {}, t("best-times")), make("table", { className: "statistics" }, make("tbody", {}, ...rows))]
    : [];
}

/** @param {number} reviewed @param {number} judged */
function describeReviews(reviewed, judged) {
  if (reviewed > 0 && judged === 0) return t("no-accuracy");
  return t("reviews-so-far", { games: counted(reviewed, "game") });
}

/** @param {Records["review"][]} reviews */
async function habitList(reviews) {
  /** @type {Map<string, HabitCost>} */
  const sums = new Map();
  for (const habit of reviews.flatMap(({ habits }) => habits)) {
    const { count = 0, cost = 0 } = sums.get(habit.habit) ?? {};
    sums.set(habit.habit, { ...habit, count: count + habit.count, cost: cost + habit.cost });
  }
  if (sums.size === 0) return [];
  const [lessons] = await Promise.all([fetchLessons(), loadCatalogue("coach")]);
  const item = (/** @type {HabitCost} */ { habit, count }) => {
    const heading = t("habit-heading", { title: t("habit-title", { habit }), moves: counted(count, "move") });
    const lesson = lessons.find(({ habits }) => habits.includes(habit));
    const link =
      lesson && button(t("lesson-link", { title: t(lesson.title) }), () => router.enter("lesson", lesson.id));
    return make("li", {}, make("strong", {}, heading), make("p", {}, t("habit-advice", { habit })), link);
  };
  const costliest = [...sums.values()].sort((a, b) => b.cost - a.cost).slice(0, MAX_HABITS);
  return [
    make("h3", {}, t("your-most-costly-habits")),
    footnote(t("from-reviews", { games: counted(reviews.length, "game") })),
    make("ol", { className: "habits" }, ...costliest.map(item)),
  ];
}
