// The AI panel: who plays, how hard and how fast, and what it thinks of the four moves.

import { oncePerFrame } from "../async.js";
import { byId, capitalised, counted, grouped, make, setText } from "../dom.js";
import { DIRECTIONS } from "../engine/engine.js";
import { valueOf } from "../view/tile.js";
import { settingField } from "./setting-field.js";

/** @import { Thought } from "../engine/protocol.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { Autoplay } from "./autoplay.js" */
/** @import { Roster } from "./roster.js" */

/** Moves a second; 0 is as fast as it can. */
const SPEEDS = [1, 2, 4, 8, 16, 30, 100, 300, 1000, 0];
const PAUSE_RANKS = Array.from({ length: 21 }, (_, index) => index + 4);

export class AiPanel {
  #player = byId("player", HTMLSelectElement);
  #speed = byId("speed", HTMLInputElement);
  #rows = DIRECTIONS.map((direction) => ({ direction, bar: make("i"), value: make("td"), row: make("tr") }));
  /** @type {{ thought: Thought, played: boolean } | null} */
  #latest = null;
  /** When and where the AI last began to play, to measure its speed. @type {{ time: number, moves: number } | null} */
  #run = null;
  #session;
  #autoplay;
  #roster;

  /** @param {Session} session @param {Settings} settings @param {Autoplay} autoplay @param {Roster} roster */
  constructor(session, settings, autoplay, roster) {
    this.#session = session;
    this.#autoplay = autoplay;
    this.#roster = roster;
    for (const { direction, bar, value, row } of this.#rows) {
      row.append(make("th", { scope: "row" }, capitalised(direction)), make("td", { className: "bar" }, bar), value);
      byId("values").append(row);
    }

    byId("play").onclick = () => autoplay.toggle();
    byId("step").onclick = () => autoplay.step();
    this.#player.onchange = () => settings.set({ player: this.#player.value });
    const showValues = byId("show-values", HTMLInputElement);
    showValues.checked = settings.values.showValues;
    showValues.onchange = () => settings.set({ showValues: showValues.checked });
    const pauseAt = byId("pause-at", HTMLSelectElement);
    pauseAt.append(...PAUSE_RANKS.map((rank) => new Option(String(valueOf(rank)), String(rank))));
    pauseAt.value = String(settings.values.pauseAtRank);
    pauseAt.onchange = () => settings.set({ pauseAtRank: Number(pauseAt.value) });
    this.#speed.max = String(SPEEDS.length - 1);
    this.#speed.valueAsNumber = SPEEDS.indexOf(settings.values.movesPerSecond);
    this.#speed.oninput = () => settings.set({ movesPerSecond: this.#drawSpeed() });

    const redraw = oncePerFrame(() => this.#draw());
    settings.changed.subscribe((changes) => "player" in changes && this.drawPlayer());
    session.changed.subscribe(({ cause }) => cause === "open" && this.drawPlayer());
    autoplay.changed.subscribe(() => {
      this.#run = autoplay.running ? { time: performance.now(), moves: session.game.state.moves } : null;
      redraw();
    });
    autoplay.thought.subscribe((latest) => {
      this.#latest = latest;
      redraw();
    });
    this.#drawSpeed();
    this.#draw();
    void this.drawPlayer();
  }

  async drawPlayer() {
    const [{ players, instructions, threads }, chosen] = [
      await this.#roster.description(),
      await this.#roster.chosen(),
    ];
    if (this.#player.length !== players.length)
      this.#player.replaceChildren(...players.map(({ name }) => new Option(name)));
    this.#player.value = chosen.name;
    setText(byId("player-summary"), chosen.summary);
    byId("player-budget").replaceChildren(
      ...chosen.settings.slice(0, 1).map((setting) => settingField(this.#roster, chosen, setting)),
    );
    setText(byId("machine"), `Runs on ${counted(threads, "thread")} with ${instructions}.`);
  }

  #drawSpeed() {
    const rate = SPEEDS[this.#speed.valueAsNumber] ?? 0;
    this.#speed.ariaValueText = rate > 0 ? `${counted(rate, "move")} a second` : "As fast as it can";
    setText(byId("speed-text"), this.#speed.ariaValueText);
    return rate;
  }

  #draw() {
    const { running, isThinking } = this.#autoplay;
    const { state } = this.#session.game;
    setText(byId("play"), running ? "Pause" : "Play");
    byId("play").ariaDisabled = byId("step").ariaDisabled = String(state.over);
    byId("ai").classList.toggle("thinking", isThinking && !running);

    const moves = this.#latest?.thought.moves ?? [];
    const [best, worst] = [moves[0]?.value ?? 0, moves.at(-1)?.value ?? 0];
    for (const { direction, bar, value, row } of this.#rows) {
      const move = moves.find((move) => move.direction === direction);
      setText(value, move ? formatValue(move.value) : this.#latest ? "no move" : "–");
      bar.style.scale = `${move ? (best === worst ? 1 : 0.1 + (0.9 * (move.value - worst)) / (best - worst)) : 0} 1`;
      row.classList.toggle("best", move !== undefined && move === moves[0]);
    }
    setText(byId("values-caption"), this.#caption());
    const note = this.#latest?.thought.note;
    setText(byId("player-note"), note ? `${capitalised(note)}.` : "");

    const seconds = this.#run ? (performance.now() - this.#run.time) / 1000 : 0;
    const rate =
      this.#run && seconds > 0.5 ? `, ${grouped(Math.round((state.moves - this.#run.moves) / seconds))} a second` : "";
    setText(byId("progress"), `${counted(state.moves, "move")}${rate}`);
  }

  #caption() {
    if (!this.#latest) return "Play or step to see how it rates each move.";
    const { unit, depth, simulations, cutShort } = this.#latest.thought;
    const effort = depth ? ` at depth ${depth}` : simulations === null ? "" : ` over ${counted(simulations, "game")}`;
    const measure = unit === "points" ? "mean points" : "rating";
    return `${this.#latest.played ? "Last" : "Next"} move: ${measure}${effort}${cutShort ? ", cut short by the time limit" : ""}`;
  }
}

/** @param {number} value */
function formatValue(value) {
  const digits = Math.abs(value) < 10 ? 2 : Math.abs(value) < 1000 ? 1 : 0;
  return value.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
}
