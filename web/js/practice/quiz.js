// Shows a board, takes a move, judges it and says why, until the player has found a right move or been shown one.

import { t } from "../base/language.js";
import { way } from "../base/words.js";
import { positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { isMove } from "./drill.js";
import { verdictsOn } from "./exercise.js";

/** @import { Direction, Position } from "../engine/protocol.js" */
/** @import { Drill } from "./drill.js" */
/** @import { Exercise, Verdict } from "./exercise.js" */

const [TRY_AGAIN, SHOW] = [t("try-again"), t("show-the-answer")];

/**
 * @typedef {object} QuizOptions
 * @property {(isRight: boolean) => unknown} [onFirstTry] It is told at once, so that leaving cannot take a miss back.
 * @property {Partial<Record<Direction, string>>} [remarks] In place of the coach's reason for a move.
 */

/** @param {Drill} drill @param {Exercise} exercise @param {QuizOptions} options */
export async function quiz(drill, exercise, { onFirstTry, remarks = {} }) {
  const position = positionOf(exercise);
  const showBoard = () => {
    drill.board.point(null);
    drill.board.change(position);
    drill.say("", "");
    drill.forgetKeys();
  };
  showBoard();
  const verdicts = await verdictsOn(exercise);

  /** A move of the player's is made. The answer is only pointed at, so that the board can be studied. @param {Verdict} verdict @param {boolean} isPlayed */
  const tell = (verdict, isPlayed) => {
    const { direction, cells, isRight, reason, stakes } = verdict;
    if (isPlayed) drill.board.draw(positionOf({ ...exercise, cells }), verdict);
    else drill.board.point(direction);
    if (!remarks[direction]) drill.board.mark(isPlayed ? reason.cellsAfter : reason.cells);
    const heading = isPlayed ? verdict.heading : t("answer-is", { direction: way(direction) });
    drill.say(isRight ? "right" : "wrong", heading, remarks[direction] ?? reason.text, stakes);
    drill.forgetKeys();
  };

  for (let tries = 0; ; tries++) {
    const played = await takeMove(drill, position, verdicts);
    if (tries === 0) await onFirstTry?.(Boolean(played?.isRight));
    if (played) tell(played, true);
    if (played?.isRight) return;
    // A move is as good as "Try again".
    const givesUp = !played || (await drill.choose([TRY_AGAIN, SHOW], isMove)) === SHOW;
    showBoard();
    if (givesUp) return tell(/** @type {Verdict} */ (verdicts[0]), false);
  }
}

/** Undefined if the player asks for the answer. A move that cannot be judged costs no try. @param {Drill} drill @param {Position} position @param {Verdict[]} verdicts */
async function takeMove(drill, position, verdicts) {
  for (;;) {
    const input = await drill.move(SHOW);
    const verdict = verdicts.find(({ direction }) => direction === input);
    if (verdict || !isMove(input)) return verdict;
    const slides = await engine.look(position);
    drill.refuse(input, Boolean(slides[engine.DIRECTIONS.indexOf(input)]));
  }
}
