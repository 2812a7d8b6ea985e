// Playing the daily game, on Practice's own board.

import { oneAtATime } from "../base/async.js";
import { t } from "../base/language.js";
import { dailyRequest, dayOf, gamesByDay, today } from "../game/daily.js";
import { deal } from "../game/loading.js";
import { Session } from "../game/session.js";
import * as games from "../store/games.js";
import { describeMove } from "../view/announcer.js";
import { cheerOn } from "../view/cheers.js";
import * as router from "../view/router.js";
import { spelt } from "./days.js";
import { isMove } from "./drill.js";

/** @import { View, Visit } from "./screen.js" */

const [KEEP_GOING, RESULT] = [t("keep-going"), t("see-the-result")];

/** The day's game as it is saved, if it has been begun. @param {Visit} visit @param {string} day */
async function savedOn({ parts: { library, saver } }, day) {
  await saver.settled();
  await library.catchUp();
  return gamesByDay(await library.summaries()).get(day);
}

/** Practice hides the main board, but shows its game here. @param {Session} main @param {AbortSignal} signal */
function uncovered(main, signal) {
  if (!signal.aborted) main.clock.cover(false);
  return main;
}

/** The game on the main board is played through its own session. @param {Visit} visit @param {string} day */
async function sessionFor(visit, day) {
  const [{ session: main, library, saver }, saved] = [visit.parts, await savedOn(visit, day)];
  const game =
    (saved && (await library.find(saved.id))) ?? (dayOf(main.game) === day ? main.game : await deal(dailyRequest(day)));
  if (game === main.game) return uncovered(main, visit.signal);
  const session = new Session(game, main.maxMoves);
  session.changed.subscribe(() => saver.save(game));
  session.branching.subscribe(() => main.branching.publish(game));
  session.failed.subscribe((error) => main.failed.publish(error));
  visit.signal.addEventListener("abort", () => session.clock.cover(true));
  if (visit.signal.aborted) session.clock.cover(true);
  return session;
}

/** Takes up the game where another tab has left it. @param {Visit} visit @param {string} day @param {Session} session */
function followOtherTabs(visit, day, { game }) {
  const { signal, parts } = visit;
  const catchUp = oneAtATime(async () => {
    if (document.hidden || signal.aborted) return;
    const [{ stamp }, saved] = [game, await savedOn(visit, day)];
    const isAsSaved = saved ? saved.stamp === stamp : game.steps.count === 0;
    if (!isAsSaved && game.stamp === stamp && !parts.saver.isBehind(game)) visit.refresh();
  });
  games.changed.subscribe(({ summary }) => summary?.stamp.startsWith(game.writer) || catchUp(), signal);
  addEventListener("focus", catchUp, { signal });
  document.addEventListener("visibilitychange", catchUp, { signal });
  // The other tab may have moved again while this one was loading the game.
  catchUp();
}

/** The view below is of today, which may have become another day. @param {Visit} visit @param {string} day */
const showResult = (visit, day) => (day === today() ? visit.back() : router.go("practice", "daily", `day=${day}`));

/** Midnight does not interrupt it. Its argument is the day. @type {View} */
export const dailyPlay = {
  title: t("daily-game"),
  async run(visit) {
    const day = visit.argument || today();
    const session = await sessionFor(visit, day);
    const drill = visit.drill();
    /** @param {Parameters<typeof drill.board.draw>[1]} animation */
    const draw = (animation) => {
      drill.board.draw(session.game.position, animation);
      drill.introduce(spelt(day), t("score-is", { score: session.game.state.score }));
    };
    followOtherTabs(visit, day, session);
    session.changed.subscribe(({ cause, motion }) => {
      if (cause === "open") return visit.refresh();
      draw(motion);
      if (motion) drill.announce(describeMove(session.game.position, motion));
    }, visit.signal);
    session.blocked.subscribe((direction) => drill.board.nudge(direction), visit.signal);
    const show = (/** @type {string} */ cheer) =>
      session.isCelebrating || session.game.state.over || drill.say(cheer ? "right" : "", cheer);
    cheerOn({ ...visit.parts, session }, { board: drill.board.grid.parentElement ?? drill.root, show }, visit.signal);
    draw("appear");
    drill.takesHeldKeys = true;
    drill.root.classList.add("quick");

    while (!session.game.state.over) {
      if (session.isCelebrating) {
        drill.say("right", t("you-win"));
        if ((await drill.choose([KEEP_GOING, RESULT])) === RESULT) return showResult(visit, day);
        drill.say("", "");
        session.keepGoing();
      }
      const input = await drill.move();
      if (isMove(input)) await session.move(input);
    }
    drill.say("", t("game-over"));
    await drill.choose([RESULT]);
    await showResult(visit, day);
  },
};
