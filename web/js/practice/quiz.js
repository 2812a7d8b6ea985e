// Shows a board, takes a move, judges it and says why, until the player has found a right move or been shown one.

import { positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { isMove } from "./drill.js";
import { describeStakes, verdictOn } from "./exercise.js";

/** @import { Direction } from "../engine/protocol.js" */
/** @import { Drill } from "./drill.js" */
/** @import { Exercise } from "./exercise.js" */

const [TRY_AGAIN, SHOW] = ["Try again", "Show the answer"];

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
  const ranking = exercise.moves.map(({ direction }) => direction);
  const explanations = await engine.explain(position, ranking);

  /** A move of the player's is made. The answer is only pointed at, so that the board can be studied. @param {number} place @param {boolean} isPlayed */
  const judge = (place, isPlayed) => {
    const [move, explanation] = [exercise.moves[place], explanations[place]];
    if (!move || !explanation) return;
    const [{ verdict, reason }, remark] = [verdictOn(exercise, move, explanation), remarks[move.direction]];
    if (isPlayed) drill.board.draw(positionOf({ ...exercise, cells: explanation.cells }), explanation);
    else drill.board.point(move.direction);
    if (!remark) drill.board.mark(isPlayed ? reason.cellsAfter : reason.cells);
    const heading = isPlayed ? verdict : `The answer is to go ${move.direction}.`;
    drill.say(move.isRight ? "right" : "wrong", heading, remark ?? reason.text, describeStakes(exercise, move));
    drill.forgetKeys();
  };

  for (let tries = 0; ; tries++) {
    let input = await takeMove(drill, exercise, ranking);
    const isRight = exercise.moves.some((move) => move.direction === input && move.isRight);
    if (tries === 0) await onFirstTry?.(isRight);
    if (isMove(input)) {
      judge(ranking.indexOf(input), true);
      if (isRight) return;
      input = await drill.chooseOrMove(TRY_AGAIN, SHOW);
    }
    showBoard();
    if (input === SHOW) return judge(0, false);
  }
}

/** A move that cannot be judged costs no try. @param {Drill} drill @param {Exercise} exercise @param {Direction[]} judged */
async function takeMove(drill, exercise, judged) {
  for (;;) {
    const input = await drill.move(SHOW);
    if (!isMove(input) || judged.includes(input)) return input;
    const slides = await engine.look(positionOf(exercise), { ai: false, undo: false });
    drill.refuse(input, Boolean(slides[engine.DIRECTIONS.indexOf(input)]));
  }
}
