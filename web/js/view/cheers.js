// Celebrations, sounds and vibration. What draws and plays them is fetched on first use.

import { t } from "../base/language.js";
import { bestKey, isPlayersOwn } from "../store/summary.js";
import { valueOf } from "./tile.js";

/** @import { Parts } from "../game/parts.js" */
/** @import { Change } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */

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

// None of these is worth a word if it cannot be fetched.
const senses = () => import("../effects/senses.js").catch(() => null);

/** A sample, which also lets the browser start its audio inside a gesture. @param {Settings} settings */
export const sampleSenses = async (settings) => (await senses())?.signal(16, settings.values);

/** @param {Parts} parts @param {{ board: HTMLElement, show: (cheer: string) => void }} view @param {AbortSignal} [signal] */
export function cheerOn(parts, { board, show }, signal) {
  const { session, settings, autoplay } = parts;
  const recordIn = watchRecords(parts);
  let timer = 0;
  session.changed.subscribe(async (change) => {
    // The main board's game may be on Practice's board too, and is felt once.
    if (document.querySelector("#practice[open]") && !board.closest("dialog")) return;
    const [cheer, { state }] = [recordIn(change), session.game];
    if (cheer) {
      show(cheer);
      clearTimeout(timer);
      timer = setTimeout(() => show(""), CHEER_MS);
      import("../effects/confetti.js").then(
        ({ throwConfetti }) => throwConfetti(board),
        () => {},
      );
    }
    if (!change.motion || autoplay.isTooFastToAnimate || !(settings.values.sound || settings.values.vibration)) return;
    const event = cheer || session.isCelebrating ? "cheer" : state.over ? "end" : change.motion.gained;
    (await senses())?.signal(event, settings.values);
  }, signal);
}
