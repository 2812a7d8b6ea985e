// The review: its lessons, a replay, and the moves that cost most.

import { oncePerFrame } from "../base/async.js";
import { setChildren, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, paragraph, percent, sentence } from "../base/words.js";
import { isClassic } from "../engine/boards.js";
import { isPlayersOwn } from "../store/summary.js";
import { Panel } from "../view/dialogs.js";
import { dismiss } from "../view/notices.js";
import * as router from "../view/router.js";
import { Analysis } from "./analysis.js";
import { drawLessons, findingCard } from "./cards.js";
import { Replay } from "./replay.js";

/** @import { Fault, Finding } from "../engine/protocol.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Session } from "../game/session.js" */
/** @import { GameSummary } from "../store/summary.js" */
/** @import { Visit } from "../view/router.js" */
/** @import { Actions } from "./cards.js" */

/**
 * @typedef {object} AfterReview
 * @property {(game: GameSummary, analysis: Analysis) => unknown} keep For a whole review of the player's own game.
 * @property {(session: Session, fault: Fault) => unknown} judgeSecondTry
 */

const PAGE_LENGTH = 10;

export class ReviewPanel extends Panel {
  #replay = new Replay(this.find("replay"), (moves) => this.#tryAgain(moves));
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
  #actions = {
    show: (moves) => [this.#replay.go(moves), this.find("replay").scrollIntoView({ block: "nearest" })],
    tryAgain: (moves) => this.#tryAgain(moves),
  };
  #parts;
  #after;

  /** @param {HTMLDialogElement} dialog @param {Parts} parts @param {AfterReview} after */
  constructor(dialog, parts, after) {
    super(dialog);
    this.#after = after;
    this.#parts = parts;
    dialog.addEventListener("keydown", (event) => this.#replay.onKey(event));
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
    this.#replay.scrubber.focus({ preventScroll: true });
  }

  #stop() {
    this.#analysis?.cancel();
    this.#replay.pause();
  }

  /** @param {Game} game */
  async #review(game) {
    this.#game = game;
    const level = await this.#parts.level.of(game);
    const record = game.record(game.state.moves);
    const known = this.#analysis?.game.record(this.#analysis.length);
    const isKnown = known?.steps === record.steps && JSON.stringify(known.position) === JSON.stringify(record.position);
    // A review by a stand-in is made again, since the table may be there by now.
    if (!this.#analysis || !isKnown || this.#analysis.askedLevel !== level || this.#analysis.latest?.offer) {
      this.#analysis?.cancel();
      this.#analysis = new Analysis(game, level);
      this.#analysis.changed.subscribe(this.#redraw);
      this.#listed = PAGE_LENGTH;
      this.#replay.load(this.#analysis);
    }
    setText(
      this.find("review-game"),
      t("points-in-moves", { points: counted(game.state.score, "point"), moves: counted(game.state.moves, "move") }),
    );
    void this.#run();
    this.#draw(this.#analysis);
  }

  async #run() {
    const [analysis, game] = [this.#analysis, this.#game?.summary("")];
    await analysis?.run();
    if (analysis?.isComplete && game && isPlayersOwn(game)) await this.#after.keep(game, analysis);
  }

  /** @param {number} moves */
  async #tryAgain(moves) {
    if (!this.#analysis) return;
    const [record, fault] = [this.#analysis.game.record(moves), this.#analysis.findings.faultAt(moves + 1)];
    if (fault) await this.#after.judgeSecondTry(this.#parts.session, fault);
    void router.go();
    await this.#parts.library.takeUp({ ...record, help: { ai: true, undo: true } });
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
      this.#replay.scrubber.focus({ preventScroll: true });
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
    this.#replay.draw();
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
