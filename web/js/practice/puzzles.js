// Puzzles: boards with one clearly best move, in three grades.

import { footnote } from "../base/dom.js";
import { capitalised, grouped } from "../base/words.js";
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
  { name: "easy", title: "Easy", about: "Good habits find the move" },
  { name: "medium", title: "Medium", about: "One rule of thumb misleads" },
  { name: "hard", title: "Hard", about: "Several rules of thumb mislead" },
];

/** @returns {Promise<{ level: string, games: number, margin: number, puzzles: Puzzle[] }>} */
const fetchPuzzles = () => fetchData("puzzles");

/** @type {Mode} */
export const puzzles = {
  title: "Puzzles",
  about: "Find the one best move",
  status: async () => {
    const solved = [...(await records.all("puzzle")).values()].filter(({ isSolved }) => isSolved).length;
    return solved > 0 ? `${solved} solved` : "";
  },
  async run({ show }) {
    const [{ level, games, margin, puzzles }, tried] = await Promise.all([fetchPuzzles(), records.all("puzzle")]);
    const items = GRADES.map((grade, difficulty) => {
      const graded = puzzles.filter((puzzle) => puzzle.difficulty === difficulty);
      const solved = graded.filter(({ board }) => tried.get(board)?.isSolved).length;
      return { ...grade, status: `${solved} of ${graded.length}`, name: "grade", argument: grade.name };
    });
    const method = `A ${named(`level-${level}`, level).toLowerCase()} model player played each move out ${grouped(games)} times. The answer makes the goal in at least ${Math.round(100 * margin)} more games of 100 than any other move.`;
    show(
      menu(items),
      footnote(
        paragraph(["A puzzle is solved if your first move is right. Those that you miss come back after the rest.", method]),
      ),
    );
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
    if (difficulty < 0) throw new Error("puzzles are easy, medium or hard");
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
        `Puzzle ${graded.indexOf(puzzle) + 1}. Solved: ${graded.length - unsolved.length} of ${graded.length}`,
        `Which move gives the best chance of ${puzzle.goal}?`,
      );
      const onFirstTry = (/** @type {boolean} */ isRight) =>
        records.update("puzzle", puzzle.board, (known) => ({
          at: Date.now(),
          isSolved: isRight || Boolean(known?.isSolved),
        }));
      await quiz(drill, exerciseOf(puzzle), { onFirstTry });
      await drill.choose(["Next puzzle"]);
    }
  },
};
