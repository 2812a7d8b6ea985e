// The AI panel: who plays, how hard and how fast, and what it thinks of the four moves.

import { oncePerFrame } from "../base/async.js";
import { Component, make, setText } from "../base/dom.js";
import { capitalised, counted, exactPercent, grouped, sentence, withDecimals } from "../base/words.js";
import { DIRECTIONS, tableMade } from "../engine/engine.js";
import { bindSetting } from "../view/controls.js";
import { valueOf } from "../view/tile.js";
import { coachFigure, coachOpinion, guestFigure } from "./guest.js";
import { settingField } from "./setting-field.js";

/** @import { Autoplay, Reflection } from "../game/autoplay.js" */
/** @import { Roster } from "../game/roster.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */

/** Moves a second; 0 is as fast as it can. */
const SPEEDS = [1, 2, 4, 8, 16, 30, 100, 300, 1000, 0];
const PAUSE_RANKS = Array.from({ length: 21 }, (_, index) => index + 4);

/** @param {number} value */
const formatValue = (value) => withDecimals(value, Math.abs(value) < 10 ? 2 : Math.abs(value) < 1000 ? 1 : 0);

export class AiPanel extends Component {
  #player = this.find("player", HTMLSelectElement);
  #speed = this.find("speed", HTMLInputElement);
  #rows = DIRECTIONS.map((direction) => ({
    direction,
    bar: make("i"),
    value: make("td", { className: "figure" }),
    row: make("tr"),
  }));
  /** @type {Reflection | null} */
  #latest = null;
  /** When and where the AI last began to play, to measure its speed. @type {{ time: number, moves: number } | null} */
  #run = null;
  #isGuest = false;
  #session;
  #autoplay;
  #roster;

  /** @param {HTMLElement} root @param {Session} session @param {Settings} settings @param {Autoplay} autoplay @param {Roster} roster */
  constructor(root, session, settings, autoplay, roster) {
    super(root);
    this.#session = session;
    this.#autoplay = autoplay;
    this.#roster = roster;
    for (const { direction, bar, value, row } of this.#rows) {
      row.append(make("th", { scope: "row" }, capitalised(direction)), make("td", { className: "bar" }, bar), value);
      this.find("values").append(row);
    }

    this.find("play").onclick = () => autoplay.toggle();
    this.find("step").onclick = () => {
      this.find("values-table").hidden = false;
      autoplay.step();
    };
    this.#player.onchange = () => {
      roster.pick(this.#player.value);
      autoplay.thought.publish(null);
      void this.#drawPlayer();
    };
    bindSetting(this.find("show-values"), settings, "showValues");
    this.find("pause-at").append(...PAUSE_RANKS.map((rank) => new Option(String(valueOf(rank)), String(rank))));
    bindSetting(this.find("pause-at"), settings, "pauseAtRank");
    this.#speed.max = String(SPEEDS.length - 1);
    this.#speed.oninput = () => settings.set({ movesPerSecond: SPEEDS[this.#speed.valueAsNumber] ?? 0 });

    const redraw = oncePerFrame(() => this.#draw());
    settings.changed.subscribe((changes) => {
      this.#drawSpeed(settings);
      // A field that is being typed in is not replaced.
      const isEditing = this.find("player-budget").contains(document.activeElement);
      if ("player" in changes || ("playerSettings" in changes && !isEditing)) void this.#drawPlayer();
    });
    session.changed.subscribe(({ cause }) => cause === "open" && this.#drawPlayer());
    autoplay.changed.subscribe(() => {
      this.#run = autoplay.running ? { time: performance.now(), moves: session.game.state.moves } : null;
      if (this.#isGuest && autoplay.isThinking) {
        roster.forget();
        void this.#drawPlayer();
      }
      redraw();
    });
    autoplay.thought.subscribe((latest) => {
      this.#latest = latest;
      redraw();
    });
    tableMade.subscribe(() => [(this.#latest = null), redraw()]);
    this.#drawSpeed(settings);
    this.#draw();
    void this.#drawPlayer();
  }

  async #drawPlayer() {
    const [{ players }, chosen] = [await this.#roster.description(), await this.#roster.chosen()];
    if ([...this.#player.options].map(({ value }) => value).join() !== players.map(({ name }) => name).join())
      this.#player.replaceChildren(...players.map(({ name, title }) => new Option(title, name)));
    this.#player.value = chosen.name;
    this.#isGuest = chosen.needs === "guest";
    setText(this.find("player-summary"), chosen.summary);
    this.find("player-budget").replaceChildren(
      ...chosen.settings
        .filter(({ name }) => name === chosen.budget)
        .map((setting) => settingField(this.#roster, chosen, setting)),
    );
  }

  /** @param {Settings} settings */
  #drawSpeed({ values: { movesPerSecond } }) {
    this.#speed.valueAsNumber = SPEEDS.indexOf(movesPerSecond);
    const speed = movesPerSecond > 0 ? `${counted(movesPerSecond, "move")} a second` : "As fast as it can";
    this.#speed.ariaValueText = speed;
    setText(this.find("speed-text"), speed);
  }

  #draw() {
    const { running, isThinking } = this.#autoplay;
    const { state } = this.#session.game;
    setText(this.find("play"), running ? "Pause" : "Play");
    this.find("play").ariaDisabled = this.find("step").ariaDisabled = String(state.over);
    this.root.classList.toggle("thinking", isThinking && !running);

    // Someone who has come only to play is spared an empty table.
    if (this.#latest || running || this.#isGuest) this.find("values-table").hidden = false;
    const moves = this.#latest?.thought.moves ?? [];
    const format = this.#latest?.thought.goal ? exactPercent : this.#isGuest ? guestFigure : formatValue;
    const values = moves.map(({ value }) => value);
    const [best, worst] = [Math.max(...values), Math.min(...values)];
    const [choice, opinion] = [this.#latest?.thought.choice, this.#latest?.opinion];
    this.find("values-head").hidden = !opinion;
    for (const { direction, bar, value, row } of this.#rows) {
      const move = moves.find((move) => move.direction === direction);
      const advice = opinion?.moves.find((move) => move.direction === direction);
      // A guest need not rate every move, or any.
      const unrated = direction === choice ? "chosen" : this.#latest && !this.#isGuest ? "no move" : "–";
      setText(value, move ? format(move.value) : unrated);
      row.children[3]?.remove();
      if (opinion) row.append(make("td", { className: "figure" }, advice ? coachFigure(opinion, advice) : "no move"));
      bar.style.scale = `${move ? (best === worst ? 1 : 0.1 + (0.9 * (move.value - worst)) / (best - worst)) : 0} 1`;
      row.classList.toggle("best", direction === choice);
    }
    setText(this.find("opinion"), opinion && choice ? coachOpinion(opinion, choice) : "");
    setText(this.find("values-caption"), this.#caption());
    const note = this.#latest?.thought.note;
    setText(this.find("player-note"), sentence(note));

    const seconds = this.#run ? (performance.now() - this.#run.time) / 1000 : 0;
    const rate =
      this.#run && seconds > 0.5 ? `, ${grouped(Math.round((state.moves - this.#run.moves) / seconds))} a second` : "";
    setText(this.find("progress"), `${counted(state.moves, "move")}${rate}`);
  }

  #caption() {
    if (!this.#latest) return "Play or step to see how it rates each move.";
    const { unit, depth, simulations, cutShort, isExact, goal } = this.#latest.thought;
    if (this.#isGuest) return this.#latest.played ? "Last move" : "Next move";
    const effort = depth ? ` at depth ${depth}` : simulations === null ? "" : ` over ${counted(simulations, "game")}`;
    const estimate = unit === "points" ? "mean points" : "rating";
    const measure = goal ? `exact chance of ${goal}` : isExact ? "exact points to come" : estimate;
    return `${this.#latest.played ? "Last" : "Next"} move: ${measure}${effort}${cutShort ? ", cut short by the time limit" : ""}`;
  }
}
