// Celebrations, sounds, vibration, and a result as a picture. What draws and plays them is fetched on first use.

import { setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { bestKey, isPlayersOwn } from "../store/summary.js";
import { withModule } from "../view/fetched.js";
import { valueOf } from "../view/tile.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Change } from "../game/session.js" */

/** Smaller tiles come in anybody's first minute. */
const LEAST_CHEERED_RANK = 7;
const CHEER_MS = 3000;

/** Returns a function that says what a change has won, if anything. Each thing is cheered once. @param {Parts} parts */
function watchRecords({ session, bests }) {
  /** @type {Set<string>} */
  const cheered = new Set();
  return (/** @type {Change} */ { cause, before }) => {
    const { game } = session;
    if (cause !== "move" || !isPlayersOwn(game) || game.help.ai) return null;
    const isNew = (/** @type {unknown} */ what) =>
      !cheered.has(`${game.id} ${what}`) && cheered.add(`${game.id} ${what}`);
    const rank = Math.max(...game.state.cells);
    const isMade = rank >= LEAST_CHEERED_RANK && rank > Math.max(...before.cells);
    if (isMade && rank > bests.largestRank(game) && isNew(rank)) return t("first-tile", { tile: valueOf(rank) });
    const best = bests.of(bestKey(game), game.id);
    return best > 0 && before.score <= best && game.state.score > best && isNew("score") ? t("new-best-score") : null;
  };
}

/** @param {Find} find @param {Parts} parts */
export function setUpFlourishes(find, parts) {
  const { session, settings, autoplay } = parts;
  const [banner, recordIn] = [find("cheer"), watchRecords(parts)];
  // None of these is worth a word if it cannot be fetched.
  const senses = () => import("../flourish/senses.js").catch(() => null);
  let timer = 0;

  session.changed.subscribe(async (change) => {
    const [cheer, { state }] = [recordIn(change), session.game];
    if (cheer) {
      setText(banner, cheer);
      clearTimeout(timer);
      timer = setTimeout(() => setText(banner, ""), CHEER_MS);
      import("../flourish/confetti.js").then(
        ({ throwConfetti }) => throwConfetti(find("board")),
        () => {},
      );
    }
    if (!change.motion || autoplay.isTooFastToAnimate || !(settings.values.sound || settings.values.vibration)) return;
    const event = cheer || session.isCelebrating ? "cheer" : state.over ? "end" : change.motion.gained;
    (await senses())?.signal(event, settings.values);
  });
  // A sample, which also lets the browser start its audio inside a gesture.
  for (const id of ["sound", "vibration"])
    find(id).addEventListener("change", async () => (await senses())?.signal(16, settings.values));

  find("share").onclick = find("veil-share").onclick = () =>
    withModule(
      () => import("../flourish/result-picture.js"),
      ({ shareResult }) => shareResult(session.game.summary("")),
    );
}
