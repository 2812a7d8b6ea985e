// The best move for the board that is being set up, as an arrow on it.

import { isAbort } from "../base/async.js";
import { fill, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { sentence, way } from "../base/words.js";
import * as engine from "../engine/engine.js";
import { arrow } from "../view/tile.js";

/** @import { Find } from "../base/dom.js" */
/** @import { GameRequest } from "../engine/engine.js" */
/** @import { Advice } from "../engine/protocol.js" */

/** New nodes each time, so that the same advice twice running is still read out. @param {HTMLElement} heading @param {Advice | undefined} best */
export const announceMove = (heading, best) =>
  best
    ? fill(heading, arrow(best.direction, "best"), t("play-direction", { direction: way(best.direction) }))
    : fill(heading, t("advice-game-over"));

export class Solution {
  /** The request whose answer is shown or awaited. */
  #asked = "";
  #job = new AbortController();
  #find;

  /** @param {Find} find */
  constructor(find) {
    this.#find = find;
  }

  /** @param {GameRequest | null} request Null shows nothing. */
  async show(request) {
    if (this.#asked === JSON.stringify(request)) return;
    this.#asked = JSON.stringify(request);
    this.#job.abort();
    const { signal } = (this.#job = new AbortController());
    const [heading, reason, board] = [
      this.#find("solution"),
      this.#find("solution-reason"),
      this.#find("editor-board"),
    ];
    board.querySelector(".arrow")?.remove();
    setText(heading, request ? t("thinking") : "");
    setText(reason, "");
    if (!request) return;
    try {
      const [best] = (await engine.hint((await engine.start(request)).position, "best", signal)).moves;
      announceMove(heading, best);
      setText(reason, best?.reason?.text ?? t("no-move-is-left"));
      if (best) board.append(arrow(best.direction, "best"));
    } catch (error) {
      if (isAbort(error) || signal.aborted) return;
      this.#asked = "";
      setText(heading, "");
      setText(reason, sentence(error));
    }
  }
}
