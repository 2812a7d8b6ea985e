// Says what the coach thinks of the first move after "Try again" in a review.

import { t } from "../base/language.js";
import { paragraph } from "../base/words.js";
import { dismiss, notify } from "../view/notices.js";
import { exerciseOf, verdictsOn } from "./exercise.js";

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
  const { setup, state } = session.game;
  const verdict = (await verdictsOn(exerciseOf(setup, fault))).find((move) => move.direction === direction);
  if (!verdict || state !== session.game.state) return;
  const { heading, reason, stakes, isRight } = verdict;
  const action = isRight ? undefined : { label: t("take-it-back"), run: () => session.undoTo(fault.finding.movesMade) };
  notify(TOPIC, paragraph([heading, reason.text, stakes]), { sticky: true, action });
}
