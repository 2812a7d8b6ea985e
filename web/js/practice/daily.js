// The daily game: how it stands, and its result to share.

import { everySecond } from "../base/async.js";
import { button, buttonRow, footnote, make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, messageOf, sentence } from "../base/words.js";
import { picture } from "../coach/boards.js";
import * as engine from "../engine/engine.js";
import { dailyRequest, dayAfter, today } from "../game/daily.js";
import { linkFor } from "../game/link.js";
import { shareResult } from "../sharing/result-picture.js";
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
  late: t("flaw-late"),
  helped: t("flaw-helped"),
};

/** @param {Result} result */
const describeResult = ({ score, tile, moves }) =>
  t("daily-result", { points: counted(score, "point"), tile, moves: counted(moves, "move") });

/** @type {Mode} */
export const daily = {
  title: t("daily-game"),
  about: t("daily-about"),
  async status(parts) {
    const days = await allDays(parts);
    const streak = streakOf(days, today());
    return days.get(today())?.isDone
      ? streak > 0
        ? t("done-with-streak", { streak })
        : t("done")
      : streak > 0
        ? t("streak-is", { streak })
        : "";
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
    !isOver && button(game ? t("go-on") : isDone ? t("play-again") : t("play"), () => router.enter("play", day), {}),
    isOver && game && button(t("review"), () => router.enter("review", game.id)),
    !visit.argument && days.has(yesterday) && button(t("yesterdays-game"), () => router.enter("day", yesterday)),
  ];
  const gameless = isDone ? t("daily-deleted") : t("daily-not-begun");
  const facts = [
    make("h3", {}, spelt(day)),
    make(
      "p",
      {},
      result && !isDone
        ? t("so-far", { result: describeResult(result) })
        : sentence(result ? describeResult(result) : gameless),
    ),
    make("p", {}, t("streak-sentence", { days: counted(streak, "day") })),
    flaw && make("p", {}, FLAWS[flaw]),
  ];
  visit.show(
    make("div", { className: "beside row" }, game && picture(game.setup, game.state.cells), make("div", {}, ...facts)),
    buttonRow(...buttons),
    ...(result && isDone ? sharing(visit, day, game, result, day === now && !flaw ? streak : 0) : []),
    footnote(t("streak-rule")),
  );
}

/** @param {Visit} visit @param {string} day @param {GameSummary | null | undefined} game @param {Result & { isHelped: boolean }} result @param {number} streak */
function sharing({ signal }, day, game, result, streak) {
  const news = make("p", { role: "status" }, t("rival-playing"));
  const field = make("textarea", { readOnly: true, rows: 6, ariaLabel: t("your-result-to-share") });
  const write = (/** @type {string} */ rivalLine) => {
    const lines = [
      t("daily-heading", { day }),
      result.isHelped ? t("result-helped", { result: describeResult(result) }) : describeResult(result),
      streak > 1 && t("streak-in-days", { days: counted(streak, "day") }),
      rivalLine,
      linkFor({ daily: day }),
    ];
    field.value = lines.filter(Boolean).join("\n");
  };
  write("");
  rivalResult(day, signal).then(
    (rival) => {
      setText(news, t("rival-result", { depth: RIVAL_DEPTH, result: describeResult(rival) }));
      write(t("rival-line", { points: counted(rival.score, "point"), tile: rival.tile }));
    },
    (error) => setText(news, t("rival-failed", { cause: messageOf(error) })),
  );
  const buttons = [
    button(t("copy-the-result"), () => copy(field, "result"), {}),
    game && button(t("share-a-picture"), () => shareResult(game)),
  ];
  return [news, field, buttonRow(...buttons), noteOnReach()];
}

/** How the AI does on a day's tiles. It plays once, and the result is kept. @param {string} day @param {AbortSignal} signal @returns {Promise<Result>} */
async function rivalResult(day, signal) {
  const known = (await records.all("rival")).get(day);
  if (known) return known;
  const { position } = await engine.start(dailyRequest(day));
  const player = (await engine.describe(position.setup)).players.find(({ name }) => name === "network");
  if (!player) throw new Error(t("it-has-no-network"));
  /** @type {engine.Thinker} */
  const thinker = {
    player,
    settings: [["depth", RIVAL_DEPTH]],
  };
  while (!position.state.over) {
    const { advance, thought } = await engine.play(position, thinker, RIVAL_LIMITS, signal);
    // Another player has stood in for it.
    if (thought.note) throw new Error(t("rival-offline"));
    position.state = advance.state;
  }
  const result = resultOf(position.state);
  await records.add("rival", day, { ...result, at: Date.now() });
  return result;
}
