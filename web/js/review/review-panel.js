// The review: its lessons, its graphs, and the moves that cost most.

import { oncePerFrame } from "../base/async.js";
import { setChildren, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, paragraph, percent, sentence } from "../base/words.js";
import { isClassic } from "../engine/boards.js";
import { isPlayersOwn } from "../store/summary.js";
import { Panel } from "../view/dialogs.js";
import { dismiss } from "../view/notices.js";
import * as router from "../view/router.js";
import { placeIn } from "./analysis-board.js";
import { reviewOf } from "./analysis.js";
import { drawLessons, findingCard } from "./cards.js";
import { drawGraph } from "./graph.js";
import { drawTimes } from "./times.js";

/** @import { Finding } from "../engine/protocol.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { GameSummary } from "../store/summary.js" */
/** @import { Visit } from "../view/router.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Actions } from "./cards.js" */

/** Takes a whole review of the player's own game. @typedef {(game: GameSummary, analysis: Analysis) => unknown} AfterReview */

const PAGE_LENGTH = 10;

export class ReviewPanel extends Panel {
  /** @type {Game | null} */
  #game = null;
  /** @type {Analysis | null} */
  #analysis = null;
  #listed = PAGE_LENGTH;
  /** Cards outlive a redraw, so that one does not change under a finger. @type {WeakMap<object, HTMLElement>} */
  #cards = new WeakMap();
  /** The reply whose lessons are drawn, or null while the review runs. @type {unknown} */
  #taught;
  #redraw = oncePerFrame(() => this.#analysis && this.#draw(this.#analysis));
  /** @type {Actions} */
  #actions = { show: (moves) => this.#game && router.enter("analysis", placeIn(this.#game.id, moves)) };
  #parts;
  #after;

  /** @param {HTMLDialogElement} dialog @param {Parts} parts @param {AfterReview} after */
  constructor(dialog, parts, after) {
    super(dialog);
    this.#after = after;
    this.#parts = parts;
    this.find("review-analyse").onclick = () => this.#actions.show(this.#analysis?.length ?? 0);
    const graph = this.find("graph");
    graph.onclick = ({ clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      this.#actions.show(Math.max(0, Math.floor(((clientX - left) / width) * (this.#analysis?.length ?? 0))));
    };
    parts.settings.watch(["level"], () => dialog.open && this.#game && this.#review(this.#game));
    this.find("review-toggle").onclick = () => (this.#analysis?.isRunning ? this.#analysis.cancel() : this.#run());
    this.find("review-more").onclick = () => [(this.#listed += 2 * PAGE_LENGTH), this.#redraw()];
  }

  /** @param {Visit} visit Its argument is the id of a game, if that is not the one on the board. */
  async open(visit) {
    // A game that is still being opened is the one that is meant.
    await this.#parts.session.settled();
    const game = await this.#parts.library.find(visit.argument || this.#parts.session.game.id);
    if (!game) throw new Error(t("no-such-game"));
    if (game.state.moves === 0) throw new Error(t("nothing-to-review"));
    dismiss("imported");
    await this.#review(game);
    if (visit.signal.aborted) return this.#stop();
    visit.signal.addEventListener("abort", () => this.#stop());
    this.show(visit);
    this.body.scrollTo(0, 0);
  }

  #stop() {
    this.#analysis?.cancel();
  }

  /** @param {Game} game */
  async #review(game) {
    this.#game = game;
    const analysis = await reviewOf(game, this.#parts.level);
    if (analysis !== this.#analysis) {
      [this.#analysis, this.#listed] = [analysis, PAGE_LENGTH];
      analysis.changed.subscribe(this.#redraw);
    }
    drawTimes(this.find, analysis, this.#actions).catch(() => {});
    setText(
      this.find("review-game"),
      t("points-in-moves", { points: counted(game.state.score, "point"), moves: counted(game.state.moves, "move") }),
    );
    void this.#run();
    this.#draw(analysis);
  }

  async #run() {
    const [analysis, game] = [this.#analysis, this.#game?.summary("")];
    await analysis?.run();
    if (analysis?.isComplete && game && isPlayersOwn(game)) await this.#after(game, analysis);
  }

  /** @param {Analysis} analysis */
  #draw(analysis) {
    const { findings, length, latest, isRunning, failure } = analysis;
    const { accuracy = null, counts, collapse, about = [] } = latest?.report ?? {};
    this.find("accuracy-box").hidden = accuracy === null;
    setText(this.find("accuracy"), accuracy === null ? "" : percent(accuracy));
    setText(this.find("review-counts"), counts ?? "");
    setText(this.find("review-about"), paragraph([collapse?.text, ...about]));
    this.find("review-level-field").hidden = !isClassic(analysis.game.setup);

    const done = findings.verdicts.length;
    if (done === length && this.find("review-progress").contains(document.activeElement))
      this.find("review-analyse").focus({ preventScroll: true });
    this.find("review-progress").hidden = done === length;
    this.find("review-bar", HTMLProgressElement).value = done / length;
    setText(this.find("review-done"), t("reviewed-so-far", { done, moves: counted(length, "move") }));
    setText(this.find("review-toggle"), isRunning ? t("cancel") : t("go-on"));
    setText(this.find("review-note"), sentence(failure || latest?.note));

    const taught = isRunning ? null : latest;
    if (taught !== this.#taught) {
      [this.#taught, this.#cards] = [taught, new WeakMap()];
      drawLessons(this.find, analysis, this.#actions);
    }
    drawGraph(this.find, analysis);
    this.#drawLists(analysis);
  }

  /** @param {Analysis} analysis */
  #drawLists(analysis) {
    const { mistakes, risky, badLuck } = analysis.findings;
    const hasMore = [
      this.#list(analysis, "mistakes", mistakes, this.#listed),
      this.#list(analysis, "risky", risky, this.#listed),
      this.#list(analysis, "bad-luck", badLuck, this.#listed / 2),
    ];
    this.find("no-mistakes").hidden = !analysis.isComplete || Boolean(analysis.latest?.report.turningPoint);
    this.find("review-more").hidden = !hasMore.includes(true);
  }

  /** It says whether any are left out. @param {Analysis} analysis @param {string} id @param {Finding[]} findings @param {number} most */
  #list(analysis, id, findings, most) {
    const cards = findings.slice(0, most).map((finding) => {
      const card = this.#cards.get(finding) ?? findingCard(analysis, finding, this.#actions);
      this.#cards.set(finding, card);
      return card;
    });
    setChildren(this.find(id), cards);
    this.find(`${id}-title`).hidden = cards.length === 0;
    return findings.length > most;
  }
}
