// Says what the coach thinks of the first move after "Try again" in a review.

import { positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { dismiss, notify } from "../view/notices.js";
import { describeStakes, exerciseOf, verdictOn } from "./exercise.js";

/** @import { Direction, Fault } from "../engine/protocol.js" */
/** @import { Session } from "../game/session.js" */

const TOPIC = "second try";

/** For the game that is opened next, each time that it moves from the fault's board. @param {Session} session @param {Fault} fault */
export function judgeSecondTry(session, fault) {
  const listening = new AbortController();
  let openings = 0;
  session.changed.subscribe(({ cause, before, motion }) => {
    dismiss(TOPIC);
    if (cause === "open" && ++openings > 1) listening.abort();
    const isThere = before.moves === fault.finding.movesMade && before.cells.join() === fault.finding.board.join();
    if (cause === "move" && isThere && motion)
      judge(session, fault, motion.direction).catch((error) => session.failed.publish(error));
  }, listening.signal);
}

/** @param {Session} session @param {Fault} fault @param {Direction} direction */
async function judge(session, fault, direction) {
  const [{ state }, exercise] = [session.game, exerciseOf(session.game.setup, fault)];
  const ranking = exercise.moves.map((move) => move.direction);
  const place = ranking.indexOf(direction);
  const [move, explanation] = [exercise.moves[place], (await engine.explain(positionOf(exercise), ranking))[place]];
  if (!move || !explanation || state !== session.game.state) return;
  const { verdict, reason } = verdictOn(exercise, move, explanation);
  const action = move.isRight
    ? undefined
    : { label: "Take it back", run: () => session.undoTo(fault.finding.movesMade) };
  notify(TOPIC, `${verdict} ${reason.text} ${describeStakes(exercise, move)}`, { sticky: true, action });
}
