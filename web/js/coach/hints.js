// The best move, as an arrow on the board, and what each move would bring.

import { isAbort } from "../base/async.js";
import { Component, make, setText } from "../base/dom.js";
import { capitalised, counted, exactPercent, exactPoints, percent, sentence } from "../base/words.js";
import * as engine from "../engine/engine.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { picture } from "./boards.js";

/** @import { Advice, Hint } from "../engine/protocol.js" */
/** @import { Session } from "../game/session.js" */
/** @import { BoardView } from "../view/board.js" */
/** @import { DockedPanel } from "../view/dialogs.js" */
/** @import { CoachLevel } from "./level.js" */

/** @typedef {{ sheet: DockedPanel, board: BoardView, say: (text: string) => void }} HintViews */

export class Hints extends Component {
  /** For the position on the board, asked for or shown. @type {AbortController | null} */
  #request = null;
  #level;
  #session;
  #views;

  /** @param {HintViews} views @param {Session} session @param {CoachLevel} level */
  constructor(views, session, level) {
    super(views.sheet.content);
    this.#level = level;
    this.#session = session;
    this.#views = views;
    session.changed.subscribe(() => this.#request && this.#clear());
    for (const news of [engine.tableMade, level.changed])
      news.subscribe(() => this.#request && [this.#clear(), this.ask()]);
    this.#clear();
  }

  /** Asking again opens the details, where they are not in view already. */
  async ask() {
    await this.#session.settled();
    if (this.#request) return router.enter("coach");
    const request = (this.#request = new AbortController());
    setText(this.find("hint-summary"), "Thinking…");
    const { position } = this.#session.game;
    try {
      this.#show(await engine.hint(position, await this.#level.on(position.state.cells), request.signal));
    } catch (error) {
      if (isAbort(error)) return;
      this.#clear();
      this.#session.failed.publish(error);
    }
  }

  #clear() {
    this.#request?.abort();
    this.#request = null;
    dismiss("hint");
    this.#views.board.point(null);
    this.find("advice").replaceChildren();
    setText(this.find("hint-summary"), "Press T or Hint to see the best move.");
    setText(this.find("hint-note"), "");
  }

  /** @param {Hint} hint */
  #show(hint) {
    const [best] = hint.moves;
    const summary = best ? hint.headline : "No move is left.";
    setText(this.find("hint-summary"), summary);
    const action = best && { label: "Why?", run: () => router.enter("coach") };
    const { hasRoom, dialog } = this.#views.sheet;
    if (hasRoom.matches || dialog.open) this.#views.say(summary);
    else notify("hint", summary, { sticky: true, action });
    if (!best) return;
    this.#session.noteAdvice();
    this.#views.board.point(best.direction);
    this.find("advice").replaceChildren(...hint.moves.map((advice) => this.#item(advice, hint)));
    const notes = [hint.footnote, "The risk assumes that you then play only to survive.", sentence(hint.note)];
    const parts = notes.filter(Boolean).join(" ").split("`");
    this.find("hint-note").replaceChildren(...parts.map((part, index) => (index % 2 ? make("code", {}, part) : part)));
  }

  /** @param {Advice} advice @param {Hint} hint */
  #item(advice, hint) {
    const { direction, cells, points, chance, risk, verdict, isFaulted, label, reason } = advice;
    const isBest = advice === hint.moves[0];
    const onclick = () => [this.#views.sheet.close(), this.#session.move(direction)];
    const play = make("button", { type: "button", className: isBest ? "" : "quiet", onclick }, capitalised(direction));
    const text = make(
      "div",
      {},
      play,
      make("strong", {}, verdict),
      chance !== null && make("span", { className: "chance" }, describeChance(chance, hint)),
      make("small", {}, `${risk > 0 ? percent(risk) : "No"} risk of losing within ${counted(hint.riskMoves, "move")}`),
      points !== null && make("small", {}, `${exactPoints(points)} points to come (exact)`),
    );
    const board = picture(this.#session.game.setup, cells, { marked: reason?.cellsAfter });
    const className = label ?? (isFaulted ? "risky" : "");
    return make("li", { className }, board, text, reason && make("p", {}, reason.text));
  }
}

/** @param {number} chance @param {Hint} hint */
const describeChance = (chance, { goal, isExact }) =>
  isExact ? `${exactPercent(chance)} chance of ${goal} (exact)` : `${percent(chance)} chance of ${goal}`;
