// The ways into Practice. Its own modules are fetched only when one is taken.

import { oneAtATime } from "../base/async.js";
import { setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { dayOf, today } from "../game/daily.js";
import { isDone } from "../store/summary.js";
import { fetchedPart, fetchedScreen, withModule } from "../view/fetched.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";

/** @import { AfterReview } from "../review/review-panel.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Screen } from "../view/router.js" */

const TOPIC = "practice";

/** @type {AfterReview} */
export const practiceAfterReview = (game, analysis) =>
  withModule(
    () => import("../practice/reviews.js"),
    (module) => module.keepReview(game, analysis),
  );

/** @param {HTMLDialogElement} dialog @param {Parts} parts @returns {Screen} */
export function practiceEntry(dialog, parts) {
  const { session, settings, autoplay } = parts;

  const offerLessons = () => {
    settings.set({ knowsPractice: true });
    const action = { label: t("learn"), run: () => router.go("practice", "learn") };
    notify(TOPIC, t("lessons-offer"), { sticky: true, action });
  };
  const nameDailyGame = () => {
    const [day, { over, won }] = [dayOf(session.game), session.game.state];
    if (!day || dialog.open) return dismiss(TOPIC);
    const action =
      over || won ? { label: t("see-the-result"), run: () => router.go("practice", `day=${day}`) } : undefined;
    notify(TOPIC, t("daily-notice", { day }), { sticky: true, isMinor: !action, action });
  };

  session.changed.subscribe(({ cause, before }) => {
    const { game } = session;
    if (cause === "open") return nameDailyGame();
    if (game.state.over === before.over && game.state.won === before.won) return;
    if (dayOf(game)) return nameDailyGame();
    const isLost = game.state.over && !game.state.won;
    if (cause === "move" && isLost && !game.custom && !settings.values.knowsPractice) offerLessons();
  });
  nameDailyGame();

  const open = fetchedScreen(
    fetchedPart(
      () => import("../practice/screen.js"),
      ({ PracticeScreen }) => new PracticeScreen(dialog, parts),
      "practice",
    ),
  );
  return (visit) => {
    autoplay.pause();
    dismiss(TOPIC);
    settings.set({ knowsPractice: true });
    return open(visit);
  };
}

/** The button of the daily game, which shows the streak. @param {HTMLElement} button @param {HTMLElement} badge @param {Parts} parts */
export function dailyButton(button, badge, parts) {
  const { session, settings, library } = parts;
  button.onclick = () => router.go("practice", "daily");
  const draw = oneAtATime(async () => {
    // Somebody who can have no streak is spared the download.
    if (!settings.values.knowsPractice && !(await library.summaries()).some(dayOf)) return;
    const module = await import("../practice/days.js").catch(() => null);
    const streak = module?.streakOf(await module.allDays(parts), today());
    setText(badge, streak ? String(streak) : "");
    button.ariaLabel = streak ? t("daily-with-streak", { streak }) : null;
  });
  router.changed.subscribe(() => router.visits().length === 0 && draw());
  session.changed.subscribe(({ before }) => isDone(before) !== isDone(session.game.state) && draw());
  addEventListener("focus", draw);
}
