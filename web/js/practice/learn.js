// Learn: short lessons, each a few boards with one idea.

import { positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { fetchData } from "./data.js";
import { cellsOf, CLASSIC } from "./exercise.js";
import { menu } from "./menu.js";
import { quiz } from "./quiz.js";
import * as records from "./records.js";

/** @import { Direction, Habit } from "../engine/protocol.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Mode, View } from "./screen.js" */

/** @typedef {{ board: string, prompt: string, answers: Direction[], praise: string, faults?: Partial<Record<Direction, string>> }} Step */
/** @typedef {{ id: string, title: string, about: string, habits: Habit[], steps: Step[] }} Lesson */

/** @returns {Promise<Lesson[]>} */
export const fetchLessons = () => fetchData("lessons");

/** @type {Mode} */
export const learn = {
  title: "Learn",
  about: "Six short lessons to play",
  status: async () => {
    const { size } = await records.all("lesson");
    return size > 0 ? `${size} done` : "Start here";
  },
  async run({ show, enter }) {
    const [lessons, done] = await Promise.all([fetchLessons(), records.all("lesson")]);
    const item = (/** @type {Lesson} */ lesson) => ({
      ...lesson,
      status: done.has(lesson.id) ? "Done" : "",
      open: () => enter(lessonView(lesson)),
    });
    show(menu(lessons.map(item)));
  },
};

/** @param {Step} step @returns {Promise<Exercise>} */
async function exerciseOf({ board, answers }) {
  const start = { setup: CLASSIC, cells: cellsOf(board) };
  const slides = await engine.look(positionOf(start), { ai: false, undo: false });
  const others = engine.DIRECTIONS.filter((direction, place) => slides[place] && !answers.includes(direction));
  const moves = [...answers, ...others].map((direction) => ({ direction, isRight: answers.includes(direction) }));
  return { ...start, moves, goal: null, isExact: false };
}

/** @param {Lesson} lesson @returns {View} */
export const lessonView = (lesson) => ({
  title: lesson.title,
  async run(visit) {
    const [lessons, drill, { steps }] = [await fetchLessons(), visit.drill(), lesson];
    for (const [place, step] of steps.entries()) {
      drill.introduce(`Step ${place + 1} of ${steps.length}`, step.prompt);
      const remarks = { ...step.faults, ...Object.fromEntries(step.answers.map((answer) => [answer, step.praise])) };
      await quiz(drill, await exerciseOf(step), { remarks });
      if (place + 1 < steps.length) await drill.choose("Next");
    }
    await records.add("lesson", lesson.id, { at: Date.now() });
    const next = lessons[lessons.indexOf(lesson) + 1];
    drill.introduce("Lesson done", `Remember: ${lesson.about.toLowerCase()}.`);
    const choice = await drill.choose(...(next ? ["Next lesson"] : []), "Finish");
    if (next && choice !== "Finish") visit.replace(lessonView(next));
    else visit.back();
  },
});
