// New Game keeps the rules in play, and the seed in Settings. This says when either is unusual, and shows the way back.

import { t } from "../base/language.js";
import { allOf } from "../base/words.js";
import { describeSize, sizeOf } from "../engine/boards.js";
import { dealUsual } from "../game/loading.js";
import { rulesKey } from "../store/summary.js";
import { dismiss, notify } from "./notices.js";

/** @import { Setup } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */

/** @param {Setup} setup @param {Setup} usual */
function differences(setup, usual) {
  const parts = [
    sizeOf(setup) !== sizeOf(usual) && t("board-of-size", { rows: setup.rows, size: describeSize(setup) }),
    setup.spawn !== usual.spawn && t("new-tiles-are", { spawn: setup.spawn }),
    setup.goal !== usual.goal && t("goal-is", { goal: setup.goal }),
  ];
  return allOf(parts.filter((part) => part !== false));
}

/** @param {Parts} parts */
export function offerUsualRules({ session, library, settings }) {
  /** The rules whose notice the player has closed. */
  let accepted = "";
  const check = async () => {
    const usual = (await dealUsual(settings)).setup;
    const { setup } = session.game;
    if ([rulesKey(usual), accepted].includes(rulesKey(setup))) return dismiss("rules");
    notify("rules", t("unusual-rules", { differences: differences(setup, usual) }), {
      sticky: true,
      isMinor: true,
      action: { label: t("usual-rules"), run: () => session.open(() => dealUsual(settings)) },
      onDismiss: () => (accepted = rulesKey(setup)),
    });
  };
  const checkSeed = () => {
    const { seed } = settings.values;
    if (!seed || Number(seed) !== Number(session.game.setup.seed)) return dismiss("seed");
    const run = () => {
      settings.set({ seed: "" });
      if (session.game.steps.count === 0) void library.newGame();
    };
    const options = { sticky: true, isMinor: true, action: { label: t("random-games"), run } };
    notify("seed", t("fixed-seed", { seed }), options);
  };
  session.changed.subscribe(({ cause }) => cause === "open" && [check(), checkSeed()]);
  void check();
  checkSeed();
}
