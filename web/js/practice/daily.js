// The daily game: playing it, and its result.

import { messageOf } from "../async.js";
import { picture } from "../coach/boards.js";
import { button, counted, grouped, make, setText } from "../dom.js";
import { dailyRequest, dayAfter, dayOf, furthestOn, isMilestone, today } from "../game/daily.js";
import { isHelped } from "../game/game.js";
import { linkFor } from "../game/link.js";
import { deal } from "../game/loading.js";
import { Session } from "../game/session.js";
import { describeMove } from "../view/announcer.js";
import { copy } from "../view/link-field.js";
import { noteDaily, resultOf, streakOf } from "./days.js";
import { isMove } from "./drill.js";
import { footnote } from "./menu.js";
import * as records from "./records.js";
import { RIVAL_DEPTH, rivalResult } from "./rival.js";

/** @import { Library } from "../game/library.js" */
/** @import { Mode, View, Visit } from "./screen.js" */

const MIDNIGHT_CHECK_MS = 1000;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeZone: "UTC" });

/** @param {string} day */
const spelt = (day) => dates.format(Date.parse(day));

/** @param {records.Result} result */
const describeResult = ({ score, tile, moves }) =>
  `${counted(score, "point")}, largest tile ${tile}, ${counted(moves, "move")}`;

/** @param {Library} library @param {string} day */
async function savedGame(library, day) {
  const id = furthestOn(
    day,
    (await library.list()).flatMap(({ summary }) => summary ?? []),
  );
  return id ? library.find(id) : null;
}

/** @type {Mode} */
export const daily = {
  title: "Daily game",
  about: "The same tiles for everyone today",
  async status() {
    const days = await records.all("day");
    const streak = streakOf(days, today());
    return [days.get(today())?.isDone && "Done", streak > 0 && `Streak: ${streak}`].filter(Boolean).join(". ");
  },
  run: (visit) => showDay(visit, null),
};

/** @param {Visit} visit @param {string | null} chosen Null for today, whichever that is or becomes. */
async function showDay(visit, chosen) {
  const [now, { library, review }] = [today(), visit.parts];
  const day = chosen ?? now;
  const [days, game] = await Promise.all([records.all("day"), savedGame(library, day)]);
  const [record, yesterday, streak] = [days.get(day), dayAfter(now, -1), streakOf(days, now)];
  const clock = setInterval(() => today() !== now && visit.replace(daily), MIDNIGHT_CHECK_MS);
  visit.signal.addEventListener("abort", () => clearInterval(clock));

  const isOver = Boolean(record?.result ?? game?.state.over);
  const hasBegun = game !== null && game.state.moves > 0;
  const buttons = [
    !isOver && button(hasBegun ? "Go on" : "Play", () => visit.enter(playView(day)), {}),
    isOver && game && button("Review", () => review(game)),
    !chosen && days.has(yesterday) && button("Yesterday's game", () => visit.enter(dayView(yesterday))),
  ];
  const sofar = game && hasBegun ? { ...resultOf(game.state), isHelped: isHelped(game) } : null;
  const result = record?.result ?? (game?.state.won || isOver ? sofar : null);
  const news = result ? describeResult(result) : sofar ? `So far: ${describeResult(sofar)}` : "You have not begun it";
  const facts = [
    make("h3", {}, spelt(day)),
    make("p", {}, `${news}.`),
    make("p", {}, `Streak: ${counted(streak, "day")}.`),
  ];
  visit.show(
    make(
      "div",
      { className: "beside" },
      ...(game && hasBegun ? [picture(game.setup, game.state.cells)] : []),
      make("div", {}, ...facts),
    ),
    make("div", { className: "buttons" }, ...buttons.flatMap((shown) => shown || [])),
    ...(result ? sharing(visit, day, result, day === now ? streak : 0) : []),
    footnote(
      "A day joins your streak if you begin its game by your own midnight, and then make 2048 or play to the end.",
    ),
  );
}

/** @param {string} day @returns {View} */
const dayView = (day) => ({ title: daily.title, run: (visit) => showDay(visit, day) });

/** @param {Visit} visit @param {string} day @param {records.Result & { isHelped: boolean }} result @param {number} streak */
function sharing({ signal }, day, result, streak) {
  const news = make("p", { role: "status" }, "The AI is playing the same tiles…");
  const field = make("textarea", { readOnly: true, rows: 6, ariaLabel: "Your result, to share" });
  const write = (/** @type {string} */ rivalLine) => {
    const lines = [
      `twenty48 daily ${day}`,
      describeResult(result) + (result.isHelped ? " (helped)" : ""),
      streak > 1 && `Streak: ${streak} days`,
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
  return [
    news,
    field,
    make(
      "div",
      { className: "buttons" },
      button("Copy the result", () => copy(field, "result"), {}),
    ),
  ];
}

/** The game on the main board is played through its own session. @param {Visit} visit @param {string} day */
async function sessionFor({ parts: { session: main, library, saver } }, day) {
  const game = (await savedGame(library, day)) ?? (await deal(dailyRequest(day)));
  if (game === main.game) return main;
  const session = new Session(game, main.maxMoves);
  session.changed.subscribe(() => saver.save(game));
  session.failed.subscribe((error) => main.failed.publish(error));
  return session;
}

/** Midnight does not interrupt it. @param {string} day @returns {View} */
const playView = (day) => ({
  title: daily.title,
  async run(visit) {
    const [session, drill] = [await sessionFor(visit, day), visit.drill()];
    const { game } = session;
    session.changed.subscribe(({ motion }) => {
      drill.board.draw(game.position, motion);
      if (motion) drill.announce(describeMove(game.position, motion));
    }, visit.signal);
    session.blocked.subscribe((direction) => drill.board.nudge(direction), visit.signal);
    drill.board.draw(game.position, "appear");
    drill.root.classList.add("quick");

    while (!game.state.over && dayOf(session.game) === day) {
      drill.introduce(spelt(day), `Score: ${grouped(game.state.score)}`);
      if (session.isCelebrating) {
        drill.say("right", "You win!");
        if ((await drill.choose("Keep going", "See the result")) !== "Keep going") return visit.back();
        drill.say("", "");
        session.keepGoing();
      }
      const [input, before] = [await drill.move(), game.state];
      if (isMove(input)) await session.move(input);
      if (game.state !== before && isMilestone(before, game.state)) await noteDaily(game.summary(""), today());
    }
    drill.introduce(spelt(day), `Score: ${grouped(game.state.score)}`);
    drill.say("", "Game over!");
    await drill.choose("See the result");
    visit.back();
  },
});
