// Everything that shows the game: board, scores, and the veil for a win or a loss. It draws, and changes no game.

import { oncePerFrame } from "../base/async.js";
import { Component, make, setText, setVariables } from "../base/dom.js";
import { bestKey, isHelped } from "../store/summary.js";
import { BoardView } from "./board.js";
import { valueOf } from "./tile.js";

/** @import { Motion } from "../engine/protocol.js" */
/** @import { Autoplay } from "../game/autoplay.js" */
/** @import { Saver } from "../game/saver.js" */
/** @import { Session } from "../game/session.js" */

/** The veil's buttons take no tap before they have been seen: a swipe that was already under way would hit them. */
const VEIL_GUARD_MS = 800;

export class GameView extends Component {
  board = new BoardView(this.find("board"));
  #veil = this.find("veil");
  /** @type {Motion | "appear" | null} */
  #animation = "appear";
  #guard = 0;
  #redraw = oncePerFrame(() => this.#draw());
  #session;
  #saver;

  /** @param {HTMLElement} root @param {Session} session @param {Saver} saver @param {Autoplay} autoplay */
  constructor(root, session, saver, autoplay) {
    super(root);
    this.#session = session;
    this.#saver = saver;
    session.changed.subscribe(({ cause, motion }) => {
      this.#animation = cause === "open" ? "appear" : cause === "ai" && autoplay.isTooFastToAnimate ? null : motion;
      this.#redraw();
    });
    session.blocked.subscribe((direction) => session.game.state.over || this.board.nudge(direction));
    session.helped.subscribe(() => this.#drawBest());
    session.keptGoing.subscribe(() => this.#drawVeil());
    saver.bestsChanged.subscribe(() => this.#drawBest());
    this.find("keep-going").onclick = () => session.keepGoing();
    this.find("veil-undo").onclick = () => session.undo();
    this.#draw();
  }

  #draw() {
    const { position, state, setup } = this.#session.game;
    this.board.draw(position, this.#animation);
    // The page's layout follows the board's shape.
    setVariables(this.root, { rows: setup.rows, columns: setup.columns });
    const gained = this.#animation === "appear" ? 0 : this.#animation?.gained;
    this.find("gain").replaceChildren(...(gained ? [make("span", {}, `+${gained}`)] : []));
    showScore(this.find("score"), state.score);
    setText(this.find("aim"), state.won ? "You won! Now for the" : "Merge your way to the");
    setText(this.find("goal"), String(state.won ? 2 * this.#largestTile : setup.goal));
    this.#drawBest();
    this.#drawVeil();
  }

  get #largestTile() {
    return valueOf(Math.max(...this.#session.game.state.cells));
  }

  #drawBest() {
    const { game } = this.#session;
    showScore(this.find("best"), Math.max(game.state.score, this.#saver.bests.get(bestKey(game)) ?? 0));
    setText(this.find("best-label"), isHelped(game) ? "Best helped" : "Best");
  }

  #drawVeil() {
    const { isCelebrating, game } = this.#session;
    const { over, won, moves } = game.state;
    const [wasHidden, hadFocus] = [this.#veil.hidden, this.#veil.contains(document.activeElement)];
    this.#veil.hidden = !over && !isCelebrating;
    this.#veil.classList.toggle("won", isCelebrating);
    setText(this.find("verdict"), isCelebrating ? "You win!" : over ? "Game over!" : "");
    const detail = isCelebrating ? "Game over: no move is left." : won ? `You made ${this.#largestTile}.` : "";
    setText(this.find("verdict-detail"), over ? detail : "");
    this.find("keep-going").hidden = over;
    this.find("veil-undo").hidden = this.find("veil-review").hidden = !over || moves === 0;

    if (this.#veil.hidden && hadFocus) this.board.grid.focus({ preventScroll: true });
    if (wasHidden && !this.#veil.hidden) {
      this.#veil.classList.add("guarded");
      clearTimeout(this.#guard);
      this.#guard = setTimeout(() => this.#veil.classList.remove("guarded"), VEIL_GUARD_MS);
      if (!over) this.find("keep-going").focus({ preventScroll: true });
    }
  }
}

/** @param {HTMLElement} element @param {number} score */
function showScore(element, score) {
  setText(element, String(score));
  element.style.setProperty("--digits", String(String(score).length));
}
