// Shows a board, takes a move, judges it and says why, until the player has found a right move or been shown one.

import * as engine from "../engine/engine.js";
import { isMove } from "./drill.js";
import { describeStakes, positionOf, verdictOn } from "./exercise.js";

/** @import { Direction, Explanation } from "../engine/protocol.js" */
/** @import { Drill } from "./drill.js" */
/** @import { Exercise } from "./exercise.js" */

const [TRY_AGAIN, SHOW] = ["Try again", "Show the answer"];

/**
 * @typedef {object} QuizOptions
 * @property {(isRight: boolean) => unknown} [onFirstTry] It is told at once, so that leaving cannot take a miss back.
 * @property {string} [praise] In place of the coach's reason for a right move.
 * @property {string[]} [exits] Buttons that end the quiz.
 */

/** Gives the exit that was taken, if any. @param {Drill} drill @param {Exercise} exercise @param {QuizOptions} options */
export async function quiz(drill, exercise, { onFirstTry, praise, exits = [] }) {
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

  for (let tries = 0; ; tries++) {
    let input = await takeMove(drill, exercise, ranking, exits);
    if (exits.includes(input)) return input;
    const isRight = exercise.moves.some((move) => move.direction === input && move.isRight);
    if (tries === 0) await onFirstTry?.(isRight);
    if (isMove(input)) {
      judge(drill, exercise, explanations, ranking.indexOf(input), praise);
      if (isRight) return null;
      input = await drill.choose(TRY_AGAIN, SHOW);
    }
    showBoard();
    if (input !== SHOW) continue;
    judge(drill, exercise, explanations, 0, praise, `The answer is to go ${ranking[0]}.`);
    drill.board.point(ranking[0] ?? null);
    return null;
  }
}

/** A move that cannot be judged costs no try. @param {Drill} drill @param {Exercise} exercise @param {Direction[]} judged @param {string[]} exits */
async function takeMove(drill, exercise, judged, exits) {
  for (;;) {
    const input = await drill.move(SHOW, ...exits);
    if (!isMove(input) || judged.includes(input)) return input;
    const slides = await engine.look(positionOf(exercise), { ai: false, undo: false });
    drill.refuse(input, Boolean(slides[engine.DIRECTIONS.indexOf(input)]));
  }
}

/** Slides the tiles, and marks those that the reason names. @param {Drill} drill @param {Exercise} exercise @param {Explanation[]} explanations @param {number} place The move's, from 0 for the best. @param {string} [praise] @param {string} [heading] */
function judge(drill, exercise, explanations, place, praise, heading) {
  const [move, explanation] = [exercise.moves[place], explanations[place]];
  if (!move || !explanation) return;
  const { verdict, reason } = verdictOn(exercise, move, explanation);
  drill.board.draw(positionOf({ ...exercise, cells: explanation.cells }), explanation);
  if (move.isRight && praise) return drill.say("right", heading ?? "Correct!", praise);
  drill.board.mark(reason.cellsAfter);
  drill.say(move.isRight ? "right" : "wrong", heading ?? verdict, reason.text, describeStakes(exercise, move));
}
