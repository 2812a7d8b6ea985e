// The replay of a review: a board, its graph, and ways to move through the game.

import { finderIn, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, listed, paragraph } from "../base/words.js";
import { picture } from "../coach/boards.js";
import { drawGraph } from "./graph.js";

/** @import { Verdict } from "../engine/protocol.js" */
/** @import { Analysis } from "./analysis.js" */

const STEP_MS = 200;

export class Replay {
  /** @type {Analysis | null} */
  #analysis = null;
  #isSeeking = false;
  /** While it plays by itself. @type {number | null} */
  #timer = null;

  /** @param {HTMLElement} root @param {(moves: number) => unknown} tryAgain */
  constructor(root, tryAgain) {
    this.find = finderIn(root);
    this.scrubber = this.find("scrubber", HTMLInputElement);
    const graph = this.find("graph");
    this.scrubber.oninput = () => this.go(this.#at);
    graph.onpointerdown = graph.onpointermove = ({ buttons, clientX }) => {
      const { left, width } = graph.getBoundingClientRect();
      if (buttons === 1) this.go(Math.floor(((clientX - left) / width) * this.#end));
    };
    this.find("review-back").onclick = () => this.go(this.#at - 1);
    this.find("review-on").onclick = () => this.go(this.#at + 1);
    this.find("review-earlier").onclick = () => this.#goToFinding(-1);
    this.find("review-later").onclick = () => this.#goToFinding(1);
    this.find("review-play").onclick = () => this.#togglePlay();
    this.find("review-retry").onclick = () => tryAgain(this.#at);
  }

  /** The moves made on the board shown. */
  get #at() {
    return this.scrubber.valueAsNumber;
  }

  get #end() {
    return Number(this.scrubber.max);
  }

  /** @param {Analysis} analysis */
  load(analysis) {
    this.#analysis = analysis;
    this.scrubber.max = String(analysis.length);
    this.go(analysis.length);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
    if (event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    if (step && event.shiftKey) this.#goToFinding(step);
    else if (step) this.go(this.#at + step);
    else if (event.key === "Home" || event.key === "End") this.go(event.key === "End" ? this.#end : 0);
    else if (event.key === " " && event.target === this.scrubber) this.#togglePlay();
    else return;
    event.preventDefault();
  }

  /** @param {number} moves */
  go(moves) {
    this.pause();
    void this.#seek(moves);
  }

  pause() {
    clearTimeout(this.#timer ?? undefined);
    this.#setTimer(null);
  }

  #togglePlay() {
    if (this.#timer === null) this.#playFrom((this.#at + 1) % (this.#end + 1));
    else this.pause();
  }

  /** It stops at the next bad move. @param {number} moves */
  #playFrom(moves) {
    this.go(moves);
    if (moves >= this.#end || isFinding(this.#analysis?.findings.verdicts[moves])) return;
    this.#setTimer(setTimeout(() => this.#playFrom(moves + 1), STEP_MS));
  }

  /** @param {number | null} timer */
  #setTimer(timer) {
    this.#timer = timer;
    setText(this.find("review-play"), timer === null ? t("replay-play") : t("pause"));
    // Five remarks a second would drown a screen reader.
    this.find("replay-text").ariaLive = timer === null ? null : "off";
  }

  /** @param {number} step */
  #goToFinding(step) {
    const verdicts = this.#analysis?.findings.verdicts ?? [];
    const from = step < 0 ? Math.min(this.#at, verdicts.length) : this.#at;
    for (let index = from + step; index in verdicts; index += step) {
      if (isFinding(verdicts[index])) return this.go(index);
    }
  }

  /** However fast the scrubber moves, one request is under way, for its latest place. @param {number} moves */
  async #seek(moves) {
    this.scrubber.valueAsNumber = moves;
    if (this.#isSeeking) return;
    this.#isSeeking = true;
    try {
      while (this.#analysis && this.#analysis.game.state.moves !== this.#at) {
        await this.#analysis.game.seek(this.#at);
        if (this.#analysis) this.#drawBoard(this.#analysis);
      }
    } finally {
      this.#isSeeking = false;
    }
  }

  draw() {
    if (!this.#analysis) return;
    drawGraph(this.find, this.#analysis);
    this.#drawBoard(this.#analysis);
  }

  /** @param {Analysis} analysis */
  #drawBoard({ game: { setup, state }, findings: { verdicts }, length }) {
    const [verdict, luck] = [verdicts[state.moves], verdicts[state.moves - 1]?.badLuck];
    const marked = verdict?.fault?.finding.marked ?? luck?.marked;
    this.find("replay-board").replaceChildren(picture(setup, state.cells, { ...arrowsOf(verdict), marked }));
    const place = state.moves === length ? t("the-last-board") : t("move-number", { number: state.moves + 1 });
    setText(this.find("replay-place"), listed([place, counted(state.score, "point")]));
    setText(this.find("replay-remark"), paragraph([luck?.lines[0], verdict?.remark]));
    this.find("graph-cursor").style.left = `${Math.min(100, (100 * (state.moves + 0.5)) / length)}%`;
    this.find("review-retry").hidden = state.over;
  }
}

/** @param {Verdict | undefined} verdict */
const isFinding = (verdict) => Boolean(verdict?.fault && verdict.fault.finding.kind !== "slip");

/** A good move is not set against one that is barely better. @param {Verdict | undefined} verdict */
const arrowsOf = (verdict) => ({
  played: verdict?.played,
  best: verdict?.fault?.finding.arrows?.[1] ?? verdict?.played,
});
