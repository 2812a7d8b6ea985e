// A board whose moves have been judged, and what is said of a move on it.

import { t } from "../base/language.js";
import { exactPercent, exactPoints, percent, sentence, way } from "../base/words.js";
import { positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";

/** @import { Alternative, Direction, Explanation, Fault, Setup } from "../engine/protocol.js" */

/**
 * @typedef {object} Exercise
 * @property {Setup} setup
 * @property {number[]} cells
 * @property {Alternative[]} moves Best first. A move has no value where no judge covers it. A legal move that is missing breaks the formation of the table that judged the others.
 * @property {number | null} goal The tile whose chances the values are. Without one, they are points to come.
 * @property {boolean} isExact
 */

/** @param {string} board Ranks in base 36, with or without spaces. */
export const cellsOf = (board) => [...board.replaceAll(" ", "")].map((digit) => Number.parseInt(digit, 36));

/** @param {Setup} setup @param {Fault} fault @returns {Exercise} */
export const exerciseOf = (setup, { finding, alternatives, goal, isExact }) => ({
  setup: { ...setup, seed: null },
  cells: finding.board,
  moves: alternatives,
  goal,
  isExact,
});

/** @param {Exercise} exercise @param {number} view Its bit 1 swaps left and right, and its bit 2 top and bottom. @returns {Exercise} */
export function mirrored(exercise, view) {
  const { rows, columns } = exercise.setup;
  const source = (/** @type {number} */ cell) => {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    return (view & 2 ? rows - 1 - row : row) * columns + (view & 1 ? columns - 1 - column : column);
  };
  /** @type {Partial<Record<Direction, Direction>>} */
  const swapped = { ...(view & 1 && { left: "right", right: "left" }), ...(view & 2 && { up: "down", down: "up" }) };
  return {
    ...exercise,
    cells: exercise.cells.map((_, cell) => exercise.cells[source(cell)] ?? 0),
    moves: exercise.moves.map((move) => ({ ...move, direction: swapped[move.direction] ?? move.direction })),
  };
}

/** @typedef {Awaited<ReturnType<typeof verdictsOn>>[number]} Verdict */

/** What is said of each of its moves, best first. @param {Exercise} exercise */
export async function verdictsOn(exercise) {
  const ranking = exercise.moves.map(({ direction }) => direction);
  const explanations = await engine.askCoach("explain", { position: positionOf(exercise), ranking });
  return exercise.moves.map((move, place) => {
    const explanation = /** @type {Explanation} */ (explanations[place]);
    const praise = move.value === exercise.moves[0]?.value ? t("correct") : t("good-too");
    const heading = move.isRight ? praise : t("not-this-one");
    const reason = (!move.isRight && explanation.fault) || explanation.merit;
    return { ...move, ...explanation, heading, reason, stakes: describeStakes(exercise, move) };
  });
}

/** What a move keeps, against the best or, if it is the best, the next. Empty without values. @param {Exercise} exercise @param {Alternative} move */
function describeStakes({ moves: [best, second], goal, isExact }, move) {
  if (best?.value === undefined || move.value === undefined) return "";
  const show = goal ? (isExact ? exactPercent : percent) : exactPoints;
  const measure = goal
    ? isExact
      ? t("the-exact-chance-of", { goal })
      : t("the-chance-of", { goal })
    : t("the-exact-points");
  if (!move.isRight)
    return t("move-drops", { direction: way(move.direction), measure, from: show(best.value), to: show(move.value) });
  const other = move === best ? second : best;
  const kept = t("move-keeps", { direction: way(move.direction), measure, value: show(move.value) });
  if (other?.value === undefined) return sentence(kept);
  if (show(other.value) === show(move.value)) return t("so-does", { kept, direction: way(other.direction) });
  return t("against-other", { kept, value: show(other.value), direction: way(other.direction) });
}
