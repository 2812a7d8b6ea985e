// Learn: short lessons, each a few boards with one idea.

import { t } from "../base/language.js";
import { CLASSIC, positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import * as router from "../view/router.js";
import { fetchData } from "./data.js";
import { cellsOf } from "./exercise.js";
import { menu } from "./menu.js";
import { quiz } from "./quiz.js";
import * as records from "./records.js";

/** @import { PlainId } from "../base/language.js" */
/** @import { Direction, Habit } from "../engine/protocol.js" */
/** @import { Exercise } from "./exercise.js" */
/** @import { Mode, View } from "./screen.js" */

/** The id of a message. @typedef {PlainId} Text */
/** @typedef {{ board: string, prompt: Text, answers: Direction[], praise: Text, faults?: Partial<Record<Direction, Text>> }} Step */
/** @typedef {{ id: string, title: Text, about: Text, habits: Habit[], steps: Step[] }} Lesson */

/** @returns {Promise<Lesson[]>} */
export const fetchLessons = () => fetchData("lessons");

/** @type {Mode} */
export const learn = {
  title: t("learn"),
  about: t("learn-about"),
  status: async () => {
    const { size } = await records.all("lesson");
    return size > 0 ? t("lessons-done", { count: size }) : t("start-here");
  },
  async run({ show }) {
    const [lessons, done] = await Promise.all([fetchLessons(), records.all("lesson")]);
    show(
      menu(
        lessons.map(({ id, title, about }) => ({
          title: t(title),
          about: t(about),
          status: done.has(id) ? t("done") : "",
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
    if (!lesson) throw new Error(t("no-such-lesson"));
    visit.entitle(t(lesson.title));
    const { steps } = lesson;
    const drill = visit.drill();
    for (const [place, step] of steps.entries()) {
      drill.introduce(t("step-of", { step: place + 1, count: steps.length }), t(step.prompt));
      const ids = { ...step.faults, ...Object.fromEntries(step.answers.map((answer) => [answer, step.praise])) };
      const remarks = Object.fromEntries(Object.entries(ids).map(([direction, id]) => [direction, t(id)]));
      await quiz(drill, await exerciseOf(step), { remarks });
      if (place + 1 < steps.length) await drill.choose([t("next")]);
    }
    await records.add("lesson", lesson.id, { at: Date.now() });
    const next = lessons[lessons.indexOf(lesson) + 1];
    drill.introduce(t("lesson-done"), t("remember", { idea: t(lesson.about).toLowerCase() }));
    const choice = await drill.choose([...(next ? [t("next-lesson")] : []), t("finish")]);
    if (next && choice !== t("finish")) await router.enter("lesson", next.id);
    else visit.back();
  },
};
