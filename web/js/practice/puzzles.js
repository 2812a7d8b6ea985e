// Puzzles: boards with one clearly best move, in three grades.

import { footnote } from "../base/dom.js";
import { named, t } from "../base/language.js";
import { paragraph } from "../base/words.js";
import { CLASSIC } from "../engine/boards.js";
import { fetchData } from "./data.js";
import { cellsOf } from "./exercise.js";
import { menu } from "./menu.js";
import { quiz } from "./quiz.js";
import * as records from "./records.js";

/** @import { Direction } from "../engine/protocol.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Mode, View } from "./screen.js" */

/** @typedef {{ board: string, goal: number, difficulty: number, moves: [Direction, number][] }} Puzzle */

const GRADES = [
  { name: "easy", title: t("easy"), about: t("easy-about") },
  { name: "medium", title: t("medium"), about: t("medium-about") },
  { name: "hard", title: t("hard"), about: t("hard-about") },
];

/** @returns {Promise<{ level: string, games: number, margin: number, puzzles: Puzzle[] }>} */
const fetchPuzzles = () => fetchData("puzzles");

/** @type {Mode} */
export const puzzles = {
  title: t("puzzles"),
  about: t("puzzles-about"),
  status: async () => {
    const solved = [...(await records.all("puzzle")).values()].filter(({ isSolved }) => isSolved).length;
    return solved > 0 ? t("puzzles-solved", { count: solved }) : "";
  },
  async run({ show }) {
    const [{ level, games, margin, puzzles }, tried] = await Promise.all([fetchPuzzles(), records.all("puzzle")]);
    const items = GRADES.map((grade, difficulty) => {
      const graded = puzzles.filter((puzzle) => puzzle.difficulty === difficulty);
      const solved = graded.filter(({ board }) => tried.get(board)?.isSolved).length;
      return {
        ...grade,
        status: t("solved-of", { solved, count: graded.length }),
        name: "grade",
        argument: grade.name,
      };
    });
    const method = t("puzzle-method", {
      level: named(`level-${level}`, level).toLowerCase(),
      games,
      margin: Math.round(100 * margin),
    });
    show(menu(items), footnote(paragraph([t("puzzle-rule"), method])));
  },
};

/** @param {Puzzle} puzzle @returns {Exercise} */
const exerciseOf = ({ board, goal, moves }) => ({
  setup: CLASSIC,
  cells: cellsOf(board),
  moves: moves.map(([direction, value], place) => ({ direction, value, isRight: place === 0 })),
  goal,
  isExact: false,
});

/** Its argument is the grade's name. @type {View} */
export const grade = {
  title: puzzles.title,
  async run(visit) {
    const difficulty = GRADES.findIndex(({ name }) => name === visit.argument);
    if (difficulty < 0) throw new Error(t("no-such-grade"));
    visit.entitle(t("puzzles-of-grade", { grade: visit.argument }));
    const graded = (await fetchPuzzles()).puzzles.filter((puzzle) => puzzle.difficulty === difficulty);
    const drill = visit.drill();
    for (;;) {
      const tried = await records.all("puzzle");
      const unsolved = graded.filter(({ board }) => !tried.get(board)?.isSolved);
      const lastTry = (/** @type {Puzzle} */ { board }) => tried.get(board)?.at ?? 0;
      const [puzzle] = [...(unsolved.length > 0 ? unsolved : graded)].sort((a, b) => lastTry(a) - lastTry(b));
      if (!puzzle) return;
      drill.introduce(
        t("puzzle-progress", {
          number: graded.indexOf(puzzle) + 1,
          solved: graded.length - unsolved.length,
          count: graded.length,
        }),
        t("puzzle-prompt", { goal: puzzle.goal }),
      );
      const onFirstTry = (/** @type {boolean} */ isRight) =>
        records.update("puzzle", puzzle.board, (known) => ({
          at: Date.now(),
          isSolved: isRight || Boolean(known?.isSolved),
        }));
      await quiz(drill, exerciseOf(puzzle), { onFirstTry });
      await drill.choose([t("next-puzzle")]);
    }
  },
};
