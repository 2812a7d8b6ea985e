// Learn: short lessons, each a few boards with one idea.

import { CLASSIC, positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import * as router from "../view/router.js";
import { fetchData } from "./data.js";
import { cellsOf } from "./exercise.js";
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
  async run({ show }) {
    const [lessons, done] = await Promise.all([fetchLessons(), records.all("lesson")]);
    show(
      menu(
        lessons.map(({ id, title, about }) => ({
          title,
          about,
          status: done.has(id) ? "Done" : "",
          name: "lesson",
          argument: id,
        })),
      ),
    );
  },
};

/** @param {Step} step @returns {Promise<Exercise>} */
async function exerciseOf({ board, answers }) {
  const start = { setup: CLASSIC, cells: cellsOf(board) };
  const slides = await engine.look(positionOf(start));
  const others = engine.DIRECTIONS.filter((direction, place) => slides[place] && !answers.includes(direction));
  const moves = [...answers, ...others].map((direction) => ({ direction, isRight: answers.includes(direction) }));
  return { ...start, moves, goal: null, isExact: false };
}

/** Its argument is the lesson's id. @type {View} */
export const lesson = {
  title: learn.title,
  async run(visit) {
    const lessons = await fetchLessons();
    const lesson = lessons.find(({ id }) => id === visit.argument);
    if (!lesson) throw new Error("there is no such lesson");
    visit.entitle(lesson.title);
    const { steps } = lesson;
    const drill = visit.drill();
    for (const [place, step] of steps.entries()) {
      drill.introduce(`Step ${place + 1} of ${steps.length}`, step.prompt);
      const remarks = { ...step.faults, ...Object.fromEntries(step.answers.map((answer) => [answer, step.praise])) };
      await quiz(drill, await exerciseOf(step), { remarks });
      if (place + 1 < steps.length) await drill.choose(["Next"]);
    }
    await records.add("lesson", lesson.id, { at: Date.now() });
    const next = lessons[lessons.indexOf(lesson) + 1];
    drill.introduce("Lesson done", `Remember: ${lesson.about.toLowerCase()}.`);
    const choice = await drill.choose([...(next ? ["Next lesson"] : []), "Finish"]);
    if (next && choice !== "Finish") await router.enter("lesson", next.id);
    else visit.back();
  },
};
