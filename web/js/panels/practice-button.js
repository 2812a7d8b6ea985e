// The ways into Practice. Its own modules are fetched only when one is taken.

import { dayOf, isMilestone, today } from "../game/daily.js";
import { withModule } from "../view/troubles.js";
import { dismiss, notify } from "../view/notices.js";

/** @import { Parts, PracticeScreen } from "../practice/screen.js" */

/** @param {HTMLElement} button @param {HTMLDialogElement} dialog @param {Parts} parts */
export function setUpPractice(button, dialog, parts) {
  const { session, settings, autoplay } = parts;
  /** @type {PracticeScreen | undefined} */
  let screen;
  /** @param {"learn"} [mode] */
  const open = (mode) => {
    autoplay.pause();
    dismiss("lessons");
    settings.set({ knowsPractice: true });
    return withModule(import("../practice/screen.js"), ({ PracticeScreen }) =>
      (screen ??= new PracticeScreen(dialog, parts)).open(mode),
    );
  };
  button.onclick = () => open();

  session.changed.subscribe(({ cause, before }) => {
    const { game } = session;
    const [{ over, won }, day] = [game.state, today()];
    if (cause === "open") dismiss("lessons");
    if (cause === "move" && over && !won && !game.custom && !settings.values.knowsPractice) {
      settings.set({ knowsPractice: true });
      const action = { label: "Learn", run: () => open("learn") };
      notify("lessons", "Six short lessons show how to get further.", { sticky: true, action });
    }
    if ((cause === "move" || cause === "ai") && isMilestone(before, game.state) && dayOf(game)) {
      const played = game.summary("");
      void withModule(import("../practice/days.js"), ({ noteDaily }) => noteDaily(played, day));
    }
  });
}
