// The daily game: how it stands, and its result to share.

import { everySecond } from "../base/async.js";
import { button, buttonRow, footnote, make, setText } from "../base/dom.js";
import { counted, messageOf } from "../base/words.js";
import { picture } from "../coach/boards.js";
import * as engine from "../engine/engine.js";
import { shareResult } from "../flourish/result-picture.js";
import { dailyRequest, dayAfter, today } from "../game/daily.js";
import { linkFor } from "../game/link.js";
import { copy, noteOnReach } from "../view/link-field.js";
import * as router from "../view/router.js";
import { allDays, resultOf, spelt, streakOf } from "./days.js";
import * as records from "./records.js";

/** @import { GameSummary } from "../store/summary.js" */
/** @import { Result } from "./record-kinds.js" */
/** @import { Mode, Visit } from "./screen.js" */

/** A fixed depth, and no tables of the user's own, give everyone the same result. This one takes a phone seconds. */
const RIVAL_DEPTH = 2;
const RIVAL_LIMITS = { maxMoves: 25_000, milliseconds: 200, stopAtRank: null, afterUndo: false };

const FLAWS = {
  late: "It was begun after its day, so it does not join your streak.",
  helped: "The AI helped, so it does not join your streak.",
};

/** @param {Result} result */
const describeResult = ({ score, tile, moves }) =>
  `${counted(score, "point")}, largest tile ${tile}, ${counted(moves, "move")}`;

/** @type {Mode} */
export const daily = {
  title: "Daily game",
  about: "The same tiles for everyone today",
  async status(parts) {
    const days = await allDays(parts);
    const streak = streakOf(days, today());
    return days.get(today())?.isDone ? (streak > 0 ? `Done. Streak: ${streak}` : "Done") : streak > 0 ? `Streak: ${streak}` : "";
  },
  run: showDay,
};

/** @param {Visit} visit Its argument is a day. With none it shows today, whichever that is or becomes. */
async function showDay(visit) {
  const now = today();
  const day = visit.argument || now;
  // It throws unless the day has a game.
  dailyRequest(day);
  await visit.parts.library.catchUp();
  const days = await allDays(visit.parts);
  const [yesterday, streak] = [dayAfter(now, -1), streakOf(days, now)];
  everySecond(() => today() !== now && visit.refresh(), visit.signal);

  const { game, result, isDone, isOver, flaw } = days.get(day) ?? {};
  const buttons = [
    !isOver && button(game ? "Go on" : isDone ? "Play again" : "Play", () => router.enter("play", day), {}),
    isOver && game && button("Review", () => router.enter("review", game.id)),
    !visit.argument && days.has(yesterday) && button("Yesterday's game", () => router.enter("day", yesterday)),
  ];
  const gameless = isDone ? "You won it, and its game has been deleted" : "You have not begun it";
  const facts = [
    make("h3", {}, spelt(day)),
    make("p", {}, result && !isDone ? `So far: ${describeResult(result)}.` : sentence(result ? describeResult(result) : gameless)),
    make("p", {}, `Streak: ${counted(streak, "day")}.`),
    flaw && make("p", {}, FLAWS[flaw]),
  ];
  visit.show(
    make("div", { className: "beside row" }, game && picture(game.setup, game.state.cells), make("div", {}, ...facts)),
    buttonRow(...buttons),
    ...(result && isDone ? sharing(visit, day, game, result, day === now && !flaw ? streak : 0) : []),
    footnote(
      "A day joins your streak if you begin its game by your own midnight, and then make 2048 or play to the end without the AI.",
    ),
  );
}

/** @param {Visit} visit @param {string} day @param {GameSummary | null | undefined} game @param {Result & { isHelped: boolean }} result @param {number} streak */
function sharing({ signal }, day, game, result, streak) {
  const news = make("p", { role: "status" }, "The AI is playing the same tiles…");
  const field = make("textarea", { readOnly: true, rows: 6, ariaLabel: "Your result, to share" });
  const write = (/** @type {string} */ rivalLine) => {
    const lines = [
      `twenty48 daily ${day}`,
      result.isHelped ? t("result-helped", { result: describeResult(result) }) : describeResult(result),
      streak > 1 && `Streak: ${counted(streak, "day")}`,
      rivalLine,
      linkFor({ daily: day }),
    ];
    field.value = lines.filter(Boolean).join("\n");
  };
  write("");
  rivalResult(day, signal).then(
    (rival) => {
      setText(news, `The AI, looking ${RIVAL_DEPTH} moves ahead: ${describeResult(rival)}.`);
      write(`The AI: ${counted(rival.score, "point")}, largest tile ${rival.tile}`);
    },
    (error) => setText(news, `The AI has not played these tiles: ${messageOf(error)}.`),
  );
  const buttons = [
    button("Copy the result", () => copy(field, "result"), {}),
    game && button("Share a picture", () => shareResult(game)),
  ];
  return [news, field, buttonRow(...buttons), noteOnReach()];
}

/** How the AI does on a day's tiles. It plays once, and the result is kept. @param {string} day @param {AbortSignal} signal @returns {Promise<Result>} */
async function rivalResult(day, signal) {
  const known = (await records.all("rival")).get(day);
  if (known) return known;
  const { position } = await engine.start(dailyRequest(day));
  const player = (await engine.describe(position.setup)).players.find(({ name }) => name === "network");
  if (!player) throw new Error("it has no network");
  /** @type {engine.Thinker} */
  const thinker = {
    player,
    settings: [["depth", RIVAL_DEPTH]],
  };
  while (!position.state.over) {
    const { advance, thought } = await engine.play(position, thinker, RIVAL_LIMITS, signal);
    // Another player has stood in for it.
    if (thought.note) throw new Error("go online once, so that it can be downloaded");
    position.state = advance.state;
  }
  const result = resultOf(position.state);
  await records.add("rival", day, { ...result, at: Date.now() });
  return result;
}
