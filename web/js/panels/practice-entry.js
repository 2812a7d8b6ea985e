// The ways into Practice. Its own modules are fetched only when one is taken.

import { dayOf } from "../game/daily.js";
import { withModule } from "../view/news.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";

/** @import { AfterReview } from "../coach/review-panel.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { PracticeScreen } from "../practice/screen.js" */
/** @import { Screen } from "../view/router.js" */

const TOPIC = "practice";

/** @type {AfterReview} */
export const practiceAfterReview = {
  keep: (game, analysis) => withModule(import("../practice/reviews.js"), (module) => module.keepReview(game, analysis)),
  judgeSecondTry: (session, fault) =>
    withModule(import("../practice/second-try.js"), (module) => module.judgeSecondTry(session, fault)),
};

/** @param {HTMLDialogElement} dialog @param {Parts} parts @returns {Screen} */
export function practiceEntry(dialog, parts) {
  const { session, settings, autoplay } = parts;

  const offerLessons = () => {
    settings.set({ knowsPractice: true });
    const action = { label: "Learn", run: () => router.go("practice", "learn") };
    notify(TOPIC, "Six short lessons show how to get further.", { sticky: true, action });
  };
  const nameDailyGame = () => {
    const [day, { over, won }] = [dayOf(session.game), session.game.state];
    if (!day || dialog.open) return dismiss(TOPIC);
    const action =
      over || won ? { label: "See the result", run: () => router.go("practice", `day=${day}`) } : undefined;
    notify(TOPIC, `This is the daily game of ${day}.`, { sticky: true, isMinor: !action, action });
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

  /** @type {PracticeScreen | undefined} */
  let screen;
  return async (visit) => {
    autoplay.pause();
    dismiss(TOPIC);
    settings.set({ knowsPractice: true });
    await withModule(import("../practice/screen.js"), ({ PracticeScreen }) =>
      (screen ??= new PracticeScreen(dialog, parts)).open(visit),
    );
    if (!dialog.open) visit.leave();
  };
}
