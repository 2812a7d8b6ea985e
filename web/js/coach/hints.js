// The best move, as an arrow on the board, and what each move would bring.

import { isAbort } from "../async.js";
import { byId, capitalised, counted, grouped, make, setText } from "../dom.js";
import * as engine from "../engine/engine.js";
import { dockedPanel } from "../view/dialogs.js";
import { dismiss, notify } from "../view/notices.js";
import { arrow, picture } from "./boards.js";
import { percent } from "./words.js";

/** @import { Advice, Hint } from "../engine/protocol.js" */
/** @import { Session } from "../game/session.js" */

/** As in css/coach.css. */
const hasDock = matchMedia("(width >= 1220px) and (height > 520px)");
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 4 });

export class Hints {
  #sheet = dockedPanel("coach", "coach-dock", hasDock);
  /** For the position on the board, asked for or shown. @type {AbortController | null} */
  #request = null;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.changed.subscribe(() => this.#request && this.#clear());
    this.#clear();
  }

  /** Asking again opens the details, where they are not in view already. */
  async ask() {
    await this.#session.settled();
    if (this.#request) return hasDock.matches || this.#sheet.open();
    const request = (this.#request = new AbortController());
    setText(byId("hint-summary"), "Thinking…");
    try {
      this.#show(await engine.hint(this.#session.game.position, request.signal));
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
    byId("hint-arrow").replaceChildren();
    byId("advice").replaceChildren();
    setText(byId("hint-summary"), "Press T or Hint to see the best move.");
    setText(byId("hint-note"), "");
  }

  /** @param {Hint} hint */
  #show(hint) {
    const [best] = hint.moves;
    const summary = best ? `${capitalised(best.direction)} is best.` : "No move is left.";
    setText(byId("hint-summary"), summary);
    const action = best && { label: "Why?", run: this.#sheet.open };
    if (hasDock.matches) byId("announcer").replaceChildren(summary);
    else notify("hint", summary, { sticky: true, action });
    if (!best) return;
    this.#session.noteAdvice();
    byId("hint-arrow").replaceChildren(arrow(best.direction, "best"));
    byId("advice").replaceChildren(...hint.moves.map((advice) => this.#item(advice, advice === best, hint.riskMoves)));
    const points = best.points === null ? "" : "Points are what the AI would still score if it never looked ahead. ";
    setText(
      byId("hint-note"),
      `${points}The risk assumes that you then play only to survive.${hint.note ? ` ${capitalised(hint.note)}.` : ""}`,
    );
  }

  /** @param {Advice} advice @param {boolean} isBest @param {number} riskMoves */
  #item({ direction, cells, points, risk, loss, label, reason }, isBest, riskMoves) {
    const onclick = () => [this.#sheet.dialog.close(), this.#session.move(direction)];
    const play = make("button", { type: "button", className: isBest ? "" : "quiet", onclick }, capitalised(direction));
    const verdict = isBest ? "Best" : label ? `${capitalised(label)}, costs ${percent(loss)}` : "Good too";
    const facts = [
      ...(points === null
        ? []
        : [`${points < 1000 ? grouped(Math.round(points)) : rounded.format(points)} points to come`]),
      `${risk > 0 ? percent(risk) : "No"} risk of losing within ${counted(riskMoves, "move")}`,
    ];
    const text = make("div", {}, play, make("strong", {}, verdict), ...facts.map((fact) => make("small", {}, fact)));
    const why = reason ? [make("p", {}, reason)] : [];
    return make("li", { className: label ?? "" }, picture(this.#session.game.setup, cells), text, ...why);
  }
}
