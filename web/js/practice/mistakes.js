// My mistakes: the turning points of the player's reviewed games, until they are learnt.

import { everySecond } from "../base/async.js";
import { button, buttonRow, footnote, setText } from "../base/dom.js";
import { locale, t } from "../base/language.js";
import { counted, dateOf, messageOf } from "../base/words.js";
import { Refusal } from "../engine/engine.js";
import { notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { mirrored } from "./exercise.js";
import { lead } from "./menu.js";
import { quiz } from "./quiz.js";
import * as records from "./records.js";
import { offerToReview } from "./reviews.js";

/** @import { Drill } from "./drill.js" */
/** @import { Records } from "./record-kinds.js" */
/** @import { Mode, View, Visit } from "./screen.js" */

/** @typedef {[key: string, mistake: Records["mistake"]]} Card */

const REMOVE = t("remove-this-one");
const AFTER_A_MISS_MS = 10 * 60_000;
/** After the first success in a row, the second, and so on. */
const DAYS_AFTER_SUCCESS = [1, 3, 7, 21, 60, 180];

/** The most overdue first. @returns {Promise<Card[]>} */
const allCards = async () =>
  [...(await records.all("mistake"))].filter(([, { isRemoved }]) => !isRemoved).sort(([, a], [, b]) => a.due - b.due);

/** @param {Card} card */
const isDue = ([, { due }]) => due <= Date.now();

/** @param {Card[]} cards */
function describeCards(cards) {
  const [due, [, next] = []] = [cards.filter(isDue), cards[0]];
  if (!next) return t("no-mistakes-yet");
  const all = counted(cards.length, "mistake");
  if (due.length > 0) return t("due-now", { count: due.length, mistakes: all });
  return t("nothing-due", { mistakes: all, when: describeWait(next.due, Date.now()) });
}

/** The record stays, or the next review or restore would bring the mistake back. @param {string} key @param {boolean} isRemoved */
const setRemoved = (key, isRemoved) =>
  records.update("mistake", key, (known) => known && { ...known, at: Date.now(), isRemoved });

/** @param {string} key */
async function remove(key) {
  await setRemoved(key, true);
  notify("mistake", t("the-mistake-was-removed"), {
    action: { label: t("restore"), run: () => setRemoved(key, false) },
  });
}

/** @type {Mode} */
export const mistakes = {
  title: t("my-mistakes"),
  about: t("mistakes-about"),
  status: async () => {
    const due = (await allCards()).filter(isDue);
    return due.length > 0 ? t("mistakes-due", { count: due.length }) : "";
  },
  async run(visit) {
    const [news, start] = [lead(""), button("", () => router.enter("drill"))];
    const buttons = buttonRow(start);
    const draw = async () => {
      const cards = await allCards();
      setText(news, describeCards(cards));
      setText(start, cards.some(isDue) ? t("start") : t("practise-anyway"));
      start.classList.toggle("quiet", !cards.some(isDue));
      buttons.hidden = cards.length === 0;
    };
    await draw();
    everySecond(() => document.hidden || draw(), visit.signal);
    visit.show(
      news,
      buttons,
      footnote(t("mistakes-explained")),
      ...(await offerToReview(visit)),
      ...(await offerRemoved(visit)),
    );
  },
};

/** @param {Visit} visit */
async function offerRemoved(visit) {
  const keys = [...(await records.all("mistake"))].flatMap(([key, { isRemoved }]) => (isRemoved ? [key] : []));
  const restore = () => Promise.all(keys.map((key) => setRemoved(key, false))).then(visit.refresh);
  return keys.length > 0
    ? [buttonRow(button(t("restore-mistakes", { mistakes: counted(keys.length, "removed-mistake") }), restore))]
    : [];
}

/** The mistakes that are due or, if none is, all of them. @type {View} */
export const mistakesDrill = {
  title: mistakes.title,
  async run(visit) {
    const all = await allCards();
    const cards = all.some(isDue) ? all.filter(isDue) : all;
    const drill = visit.drill();
    for (const [place, card] of cards.entries()) {
      const source = t("mistake-source", { place: place + 1, count: cards.length, date: dateOf(card[1].played) });
      const isKept = await tryAgain(drill, card, source, place + 1 < cards.length ? t("next") : t("finish"));
      if (!isKept) await remove(card[0]);
    }
    visit.back();
  },
};

/** Whether the player keeps it. @param {Drill} drill @param {Card} card @param {string} source @param {string} onward */
async function tryAgain(drill, [key, { exercise, tries }], source, onward) {
  drill.introduce(source, t("mistake-prompt"));
  const onFirstTry = (/** @type {boolean} */ isRight) =>
    records.update("mistake", key, (known) => known && rescheduled(known, isRight, Date.now()));
  try {
    // The review has just shown the answer on the board as it was, so even the first view is mirrored.
    await quiz(drill, mirrored(exercise, (tries + 1) % 4), { onFirstTry });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    drill.say("wrong", t("mistake-unplayable"), t("sentence", { text: messageOf(error) }));
  }
  const due = (await records.all("mistake")).get(key)?.due ?? 0;
  if (due > Date.now()) drill.introduce(source, t("comes-back", { when: describeWait(due, Date.now()) }));
  return (await drill.choose([onward, REMOVE])) !== REMOVE;
}

/** @param {Records["mistake"]} mistake @param {boolean} isRight @param {number} now @returns {Records["mistake"]} */
function rescheduled(mistake, isRight, now) {
  const tried = { ...mistake, at: now, tries: mistake.tries + 1 };
  if (!isRight) return { ...tried, successes: 0, due: now + AFTER_A_MISS_MS };
  // A success before its time shows nothing new.
  if (now < mistake.due) return tried;
  const due = new Date(now);
  due.setDate(due.getDate() + (DAYS_AFTER_SUCCESS[Math.min(mistake.successes, DAYS_AFTER_SUCCESS.length - 1)] ?? 0));
  return { ...tried, successes: mistake.successes + 1, due: due.setHours(0, 0, 0, 0) };
}

/** As in "in 10 minutes" or "tomorrow". @param {number} due @param {number} now */
function describeWait(due, now) {
  const words = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  if (due - now <= AFTER_A_MISS_MS) return words.format(Math.max(1, Math.round((due - now) / 60_000)), "minute");
  return words.format(Math.round((due - new Date(now).setHours(0, 0, 0, 0)) / 86_400_000), "day");
}
