// Playing the daily game, on Practice's own board.

import { grouped } from "../base/words.js";
import { dailyRequest, dayOf, isMilestone, today } from "../game/daily.js";
import { deal } from "../game/loading.js";
import { Session } from "../game/session.js";
import { describeMove } from "../view/announcer.js";
import { noteDaily, savedGame, spelt } from "./days.js";
import { isMove } from "./drill.js";

/** @import { View, Visit } from "./screen.js" */

const [KEEP_GOING, RESULT] = ["Keep going", "See the result"];

/** The game on the main board is played through its own session. @param {Visit} visit @param {string} day */
async function sessionFor({ parts: { session: main, library, saver } }, day) {
  const game =
    (await savedGame(library, day)) ?? (dayOf(main.game) === day ? main.game : await deal(dailyRequest(day)));
  if (game === main.game) return main;
  const session = new Session(game, main.maxMoves);
  session.changed.subscribe(() => saver.save(game));
  session.failed.subscribe((error) => main.failed.publish(error));
  return session;
}

/** Midnight does not interrupt it. Its argument is the day. @type {View} */
export const dailyPlay = {
  title: "Daily game",
  async run(visit) {
    const day = visit.argument || today();
    const session = await sessionFor(visit, day);
    const drill = visit.drill();
    /** @param {Parameters<typeof drill.board.draw>[1]} animation */
    const draw = (animation) => {
      drill.board.draw(session.game.position, animation);
      drill.introduce(spelt(day), `Score: ${grouped(session.game.state.score)}`);
    };
    session.changed.subscribe(({ motion }) => {
      // Another tab may have deleted the game on the main board.
      if (dayOf(session.game) !== day) return visit.back();
      draw(motion);
      if (motion) drill.announce(describeMove(session.game.position, motion));
    }, visit.signal);
    session.blocked.subscribe((direction) => drill.board.nudge(direction), visit.signal);
    draw("appear");
    drill.takesHeldKeys = true;
    drill.root.classList.add("quick");

    while (!session.game.state.over) {
      if (session.isCelebrating) {
        drill.say("right", "You win!");
        if ((await drill.choose([KEEP_GOING, RESULT])) === RESULT) return visit.back();
        drill.say("", "");
        session.keepGoing();
      }
      const [input, before] = [await drill.move(), session.game.state];
      if (isMove(input)) await session.move(input);
      // The result's view must find it stored.
      if (session.game.state !== before && isMilestone(before, session.game.state))
        await noteDaily(session.game.summary(""), today());
    }
    drill.say("", "Game over!");
    await drill.choose([RESULT]);
    visit.back();
  },
};
