// Everything that shows the game: board, scores, toolbar, and the veil for a win or a loss.

import { oncePerFrame } from "../base/async.js";
import { finderIn, make, setMarkedText, setText, setVariables } from "../base/dom.js";
import { t } from "../base/language.js";
import { bestKey, isHelped } from "../store/summary.js";
import { BoardView } from "./board.js";
import { valueOf } from "./tile.js";

/** @import { Motion } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */

/** The veil's buttons take no tap before they have been seen: a swipe that was already under way would hit them. */
const VEIL_GUARD_MS = 800;

/** @param {HTMLElement} root @param {Parts} parts */
export function showGame(root, { session, bests, autoplay }) {
  const find = finderIn(root);
  const board = new BoardView(find("board"));
  const veil = find("veil");
  /** @type {Motion | "appear" | null} */
  let animation = "appear";
  /** The points of the player's own last move. The AI's come so fast that they would hide the score. */
  let gained = 0;
  let guard = 0;
  const redraw = oncePerFrame(draw);
  const largestTile = () => valueOf(Math.max(...session.game.state.cells));

  session.changed.subscribe(({ cause, motion }) => {
    animation = cause === "open" ? "appear" : cause === "ai" && autoplay.isTooFastToAnimate ? null : motion;
    gained = (cause !== "ai" && motion?.gained) || 0;
    redraw();
  });
  session.blocked.subscribe((direction) => session.game.state.over || board.nudge(direction));
  session.marked.subscribe(drawBest);
  session.keptGoing.subscribe(drawVeil);
  bests.changed.subscribe(oncePerFrame(drawBest));
  find("keep-going").onclick = () => session.keepGoing();
  find("undo").onclick = find("veil-undo").onclick = () => session.undo();
  draw();
  return board;

  function draw() {
    const { position, state, setup } = session.game;
    board.draw(position, animation);
    // The page's layout follows the board's shape.
    setVariables(root, { rows: setup.rows, columns: setup.columns });
    find("gain").replaceChildren(...(gained ? [make("span", {}, `+${gained}`)] : []));
    showScore(find("score"), state.score);
    const [goal, made, next] = [setup.goal, largestTile(), 2 * largestTile()];
    const aim = !state.won
      ? t("aim-goal", { goal })
      : state.over
        ? t("aim-made", { tile: made })
        : t("aim-next", { tile: next });
    setMarkedText(find("aim"), aim);
    drawBest();
    drawVeil();
    // Not `disabled`, which would throw the keyboard's focus away.
    find("undo").ariaDisabled = String(state.moves === 0);
  }

  function drawBest() {
    const { game } = session;
    showScore(find("best"), bests.of(bestKey(game)));
    setText(find("best-label"), isHelped(game) ? t("best-helped-score") : t("best-score"));
  }

  function drawVeil() {
    const { isCelebrating, game } = session;
    const { over, won, moves } = game.state;
    const wasHidden = veil.hidden;
    const hadFocus = veil.contains(document.activeElement);
    veil.hidden = !over && !isCelebrating;
    veil.classList.toggle("won", isCelebrating);
    setText(find("verdict"), isCelebrating ? t("you-win") : over ? t("game-over") : "");
    const detail = isCelebrating ? t("won-and-over") : won ? t("made-tile", { tile: largestTile() }) : "";
    setText(find("verdict-detail"), over ? detail : "");
    find("keep-going").hidden = over;
    find("veil-undo").hidden = find("veil-review").hidden = !over || moves === 0;

    if (veil.hidden && hadFocus) board.grid.focus({ preventScroll: true });
    if (wasHidden && !veil.hidden) {
      veil.classList.add("guarded");
      clearTimeout(guard);
      guard = setTimeout(() => veil.classList.remove("guarded"), VEIL_GUARD_MS);
      if (!over) find("keep-going").focus({ preventScroll: true });
    }
  }
}

/** @param {HTMLElement} element @param {number} score */
function showScore(element, score) {
  setText(element, String(score));
  element.style.setProperty("--digits", String(String(score).length));
}
