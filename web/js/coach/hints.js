// The best move, as an arrow on the board, and what each move would bring.

import { isAbort } from "../base/async.js";
import { finderIn, make, setMarkedText, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, exactPercent, exactPoints, paragraph, percent, sentence, wayLabel } from "../base/words.js";
import * as engine from "../engine/engine.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { picture } from "./boards.js";

/** @import { Advice, Hint } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { BoardView } from "../view/board.js" */
/** @import { DockedPanel } from "../view/dialogs.js" */

/** @typedef {{ board: BoardView, say: (text: string) => void }} HintViews */

/** Returns a function that asks for a hint. @param {DockedPanel} sheet @param {HintViews} views @param {Parts} parts */
export function setUpHints(sheet, views, { session, settings, level, consent, autoplay }) {
  const find = finderIn(sheet.content);
  /** For the position on the board, asked for or shown. @type {AbortController | null} */
  let request = null;
  const renew = () => request && [clear(), ask()];
  session.changed.subscribe(() => request && clear());
  engine.tableMade.subscribe(renew);
  settings.watch(["level"], renew);
  clear();
  return () => {
    autoplay.pause();
    void ask();
  };

  /** Asking again opens the details, where they are not in view already. */
  async function ask() {
    await session.settled();
    if (request) return router.enter("coach");
    if (!consent.allows(ask)) return;
    const { signal } = (request = new AbortController());
    setText(find("hint-summary"), t("thinking"));
    const { position } = session.game;
    try {
      show(await engine.hint(position, await level.on(position.state.cells), signal));
    } catch (error) {
      if (isAbort(error)) return;
      clear();
      session.failed.publish(error);
    }
  }

  function clear() {
    request?.abort();
    request = null;
    dismiss("hint");
    views.board.point(null);
    find("advice").replaceChildren();
    setText(find("hint-summary"), t("hint-prompt"));
    setText(find("hint-note"), "");
  }

  /** @param {Hint} hint */
  function show(hint) {
    const [best] = hint.moves;
    const summary = best ? hint.headline : t("no-move-is-left");
    setText(find("hint-summary"), summary);
    const action = best && { label: t("why"), run: () => router.enter("coach") };
    if (sheet.isInView) views.say(summary);
    else notify("hint", summary, { sticky: true, action });
    if (!best) return;
    session.noteAdvice();
    views.board.point(best.direction);
    find("advice").replaceChildren(...hint.moves.map((advice) => item(advice, hint)));
    const notes = [hint.footnote, t("risk-assumption"), sentence(hint.note)];
    setMarkedText(find("hint-note"), paragraph(notes));
  }

  /** @param {Advice} advice @param {Hint} hint */
  function item(advice, hint) {
    const { direction, cells, points, chance, risk, verdict, isFaulted, label, reason } = advice;
    const isBest = advice === hint.moves[0];
    const onclick = () => [sheet.close(), session.move(direction)];
    const play = make("button", { type: "button", className: isBest ? "" : "quiet", onclick }, wayLabel(direction));
    const moves = counted(hint.riskMoves, "move");
    const text = make(
      "div",
      {},
      play,
      make("strong", {}, verdict),
      chance !== null && make("span", { className: "chance" }, describeChance(chance, hint)),
      make("small", {}, risk > 0 ? t("risk-within", { risk: percent(risk), moves }) : t("no-risk-within", { moves })),
      points !== null && make("small", {}, t("exact-points", { points: exactPoints(points) })),
    );
    const board = picture(session.game.setup, cells, { marked: reason?.cellsAfter });
    const className = label ?? (isFaulted ? "risky" : "");
    return make("li", { className }, board, text, reason && make("p", {}, reason.text));
  }
}

/** @param {number} chance @param {Hint} hint */
const describeChance = (chance, { goal, isExact }) =>
  isExact ? t("exact-chance", { chance: exactPercent(chance), goal }) : t("chance", { chance: percent(chance), goal });
