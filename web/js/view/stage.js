// Everything that shows the game: board, scores, and the veil for a win or a loss. It only ever draws the state.

import { oncePerFrame } from "../async.js";
import { byId, make, setText } from "../dom.js";
import { isHelped } from "../game/game.js";
import { bestKey } from "../store/games.js";
import { BoardView } from "./board.js";
import { notify } from "./notices.js";

/** @import { Autoplay } from "../ai/autoplay.js" */
/** @import { Motion } from "../engine/protocol.js" */
/** @import { Change, Session } from "../game/session.js" */
/** @import { Saver } from "../store/saver.js" */

export class Stage {
  #board = new BoardView();
  #veil = byId("veil");
  /** @type {Motion | "appear" | null} */
  #animation = "appear";
  /** "You win!" is showing. */
  #celebrating = false;
  #redraw = oncePerFrame(() => this.#draw());
  #session;
  #saver;

  /** @param {Session} session @param {Saver} saver @param {Autoplay} autoplay */
  constructor(session, saver, autoplay) {
    this.#session = session;
    this.#saver = saver;
    session.changed.subscribe((change) => this.#onChange(change, autoplay));
    session.blocked.subscribe((direction) => session.game.state.over || this.#board.nudge(direction));
    session.helped.subscribe(() => this.#drawBest());
    byId("keep-going").onclick = () => {
      this.#celebrating = false;
      this.#drawVeil();
      byId("grid").focus({ preventScroll: true });
    };
    this.#draw();
  }

  /** @param {Change} change @param {Autoplay} autoplay */
  #onChange({ cause, before, motion }, autoplay) {
    const { state, setup } = this.#session.game;
    const justWon = motion !== null && state.won && !before.won;
    // A running AI plays on through its win, and so does a player who just keeps pressing keys.
    this.#celebrating = justWon && (state.over || !autoplay.running);
    if (justWon && !this.#celebrating) notify("win", `The AI has made ${setup.goal}, and plays on.`);
    this.#animation = cause === "open" ? "appear" : cause === "ai" && autoplay.isTooFastToAnimate ? null : motion;
    this.#redraw();
  }

  #draw() {
    const { position, state, setup } = this.#session.game;
    this.#board.draw(position, this.#animation);
    const gained = this.#animation === "appear" ? 0 : this.#animation?.gained;
    byId("gain").replaceChildren(...(gained ? [make("span", {}, `+${gained}`)] : []));
    showScore(byId("score"), state.score);
    setText(byId("goal"), String(setup.goal));
    this.#drawBest();
    this.#drawVeil();
  }

  #drawBest() {
    const { game } = this.#session;
    showScore(byId("best"), Math.max(game.state.score, this.#saver.bests.get(bestKey(game)) ?? 0));
    setText(byId("best-label"), isHelped(game) ? "Best helped" : "Best");
  }

  #drawVeil() {
    const { state, setup } = this.#session.game;
    const hadFocus = this.#veil.contains(document.activeElement);
    this.#veil.hidden = !state.over && !this.#celebrating;
    if (this.#veil.hidden && hadFocus) byId("grid").focus({ preventScroll: true });
    this.#veil.classList.toggle("won", this.#celebrating);
    setText(byId("verdict"), this.#celebrating ? "You win!" : state.over ? "Game over!" : "");
    const alsoOver = this.#celebrating && state.over ? "Game over: no move is left." : "";
    setText(byId("verdict-detail"), alsoOver || (state.over && state.won ? `You made ${setup.goal} on the way.` : ""));
    byId("keep-going").hidden = state.over;
    byId("veil-undo").hidden = byId("veil-review").hidden = !state.over || state.moves === 0;
  }
}

/** @param {HTMLElement} element @param {number} score */
function showScore(element, score) {
  setText(element, String(score));
  element.style.setProperty("--digits", String(String(score).length));
}
