// The AI panel: who plays, how hard and how fast, and what it thinks of the four moves.

import { oncePerFrame } from "../base/async.js";
import { finderIn, make, setText } from "../base/dom.js";
import { named, t } from "../base/language.js";
import { counted, exactPercent, listed, sentence, wayLabel, withDecimals } from "../base/words.js";
import { DIRECTIONS, tableMade } from "../engine/engine.js";
import { bindSetting } from "../view/controls.js";
import { DockedPanel } from "../view/dialogs.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { valueOf } from "../view/tile.js";
import { coachFigure, coachOpinion, guestFigure } from "./guest.js";
import { settingField, titleOf } from "./setting-field.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Reflection } from "../game/autoplay.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Settings } from "../store/settings.js" */

/** As in css/page.css. */
const HAS_DOCK = "(width >= 900px) and (height > 520px)";
/** Moves a second; 0 is as fast as it can. */
const SPEEDS = [1, 2, 4, 8, 16, 30, 100, 300, 1000, 0];
const PAUSE_RANKS = Array.from({ length: 21 }, (_, index) => index + 4);

/** @param {number} value */
const formatValue = (value) => withDecimals(value, Math.abs(value) < 10 ? 2 : Math.abs(value) < 1000 ? 1 : 0);

/** @param {Find} find @param {Settings} settings */
function bindPace(find, settings) {
  find("pause-at").append(...PAUSE_RANKS.map((rank) => new Option(String(valueOf(rank)), String(rank))));
  bindSetting(find("pause-at"), settings, "pauseAtRank");
  const slider = find("speed", HTMLInputElement);
  slider.max = String(SPEEDS.length - 1);
  slider.oninput = () => settings.set({ movesPerSecond: SPEEDS[slider.valueAsNumber] ?? 0 });
  const draw = () => {
    const { movesPerSecond } = settings.values;
    slider.valueAsNumber = SPEEDS.indexOf(movesPerSecond);
    slider.ariaValueText =
      movesPerSecond > 0 ? t("speed-is", { moves: counted(movesPerSecond, "move") }) : t("full-speed");
    setText(find("speed-text"), slider.ariaValueText);
  };
  settings.watch(["movesPerSecond"], draw);
  draw();
}

/** While the AI plays with its panel shut, a notice can stop it. @param {DockedPanel} panel @param {Parts} parts */
function offerToStop(panel, { autoplay, settings }) {
  let isOffered = false;
  const offer = () => {
    if (isOffered === (autoplay.running && !panel.isInView)) return;
    isOffered = !isOffered;
    const action = { label: t("stop"), run: () => autoplay.pause() };
    if (isOffered) notify("playing", t("the-ai-is-playing"), { sticky: true, isMinor: true, action });
    else dismiss("playing");
  };
  for (const topic of [autoplay.changed, router.changed]) topic.subscribe(offer);
  settings.watch(["aiDock"], offer);
}

/** @param {HTMLElement} root @param {Parts} parts @returns {router.Screen} */
export function setUpAiPanel(root, parts) {
  const { session, settings, autoplay, roster } = parts;
  const panel = new DockedPanel(root, "ai-sheet", HAS_DOCK, settings, "aiDock");
  offerToStop(panel, parts);
  // Ratings count as help, so they are not made for a dock that is shut.
  if (settings.values.showValues && !settings.values.aiDock) settings.set({ aiDock: true });
  settings.watch(["aiDock"], ({ aiDock }) => aiDock || settings.set({ showValues: false }));
  const find = finderIn(root);
  const player = find("player", HTMLSelectElement);
  const rows = DIRECTIONS.map((direction) => {
    const bar = make("i");
    const value = make("td", { className: "figure" });
    const row = make("tr", {}, make("th", { scope: "row" }, wayLabel(direction)), make("td", {}, bar), value);
    return { direction, bar, value, row: find("values").appendChild(row) };
  });
  /** @type {Reflection | null} */
  let latest = null;
  /** When and where the AI last began to play, to measure its speed. @type {{ time: number, moves: number } | null} */
  let run = null;
  let isGuest = false;
  const redraw = oncePerFrame(draw);

  find("play").onclick = () => autoplay.toggle();
  find("step").onclick = () => {
    find("values-table").hidden = false;
    autoplay.step();
  };
  player.onchange = () => {
    roster.pick(player.value);
    autoplay.thought.publish(null);
    void drawPlayer();
  };
  bindSetting(find("show-values"), settings, "showValues");
  bindPace(find, settings);
  find("values-caption").dataset.thinking = t("thinking");

  settings.watch(["player"], drawPlayer);
  roster.changed.subscribe(drawPlayer);
  // A field that is being typed in is not replaced.
  settings.watch(["playerSettings"], () => find("player-budget").contains(document.activeElement) || drawPlayer());
  session.changed.subscribe(({ cause }) => cause === "open" && drawPlayer());
  autoplay.changed.subscribe(() => {
    run = autoplay.running ? { time: performance.now(), moves: session.game.state.moves } : null;
    if (isGuest && autoplay.isThinking) void roster.refresh();
    redraw();
  });
  autoplay.thought.subscribe((reflection) => {
    latest = reflection;
    redraw();
  });
  tableMade.subscribe(() => autoplay.thought.publish(null));
  draw();
  void drawPlayer();
  return panel.open;

  async function drawPlayer() {
    const { players } = await roster.description();
    const chosen = await roster.chosen();
    if ([...player.options].map(({ value }) => value).join() !== players.map(({ name }) => name).join())
      player.replaceChildren(...players.map((each) => new Option(titleOf(each), each.name)));
    player.value = chosen.name;
    isGuest = chosen.needs === "guest";
    setText(find("player-summary"), isGuest ? chosen.summary : named(`summary-${chosen.name}`, chosen.summary));
    find("player-budget").replaceChildren(
      ...chosen.settings
        .filter(({ name }) => name === chosen.budget)
        .map((setting) => settingField(roster, chosen, setting)),
    );
  }

  function draw() {
    const { running, isThinking } = autoplay;
    const { state } = session.game;
    setText(find("play"), running ? t("pause") : t("start-the-ai"));
    find("play").ariaDisabled = find("step").ariaDisabled = String(state.over);
    root.classList.toggle("thinking", isThinking && !running);

    // Someone who has come only to play is spared an empty table.
    if (latest || running || isGuest) find("values-table").hidden = false;
    const moves = latest?.thought.moves ?? [];
    const format = latest?.thought.goal ? exactPercent : isGuest ? guestFigure : formatValue;
    const values = moves.map(({ value }) => value);
    const [best, worst] = [Math.max(...values), Math.min(...values)];
    const choice = latest?.thought.choice;
    const opinion = latest?.opinion;
    find("values-head").hidden = !opinion;
    for (const { direction, bar, value, row } of rows) {
      const move = moves.find((move) => move.direction === direction);
      const advice = opinion?.moves.find((move) => move.direction === direction);
      // A guest need not rate every move, or any.
      const unrated = direction === choice ? t("chosen") : latest && !isGuest ? t("no-move") : "–";
      setText(value, move ? format(move.value) : unrated);
      row.children[3]?.remove();
      if (opinion)
        row.append(make("td", { className: "figure" }, advice ? coachFigure(opinion, advice) : t("no-move")));
      bar.style.scale = `${move ? (best === worst ? 1 : 0.1 + (0.9 * (move.value - worst)) / (best - worst)) : 0} 1`;
      row.classList.toggle("best", direction === choice);
    }
    setText(find("opinion"), opinion && choice ? coachOpinion(opinion, choice) : "");
    setText(find("values-caption"), caption());
    setText(find("player-note"), sentence(latest?.thought.note));

    const seconds = run ? (performance.now() - run.time) / 1000 : 0;
    const made = counted(state.moves, "move");
    const rate = run && seconds > 0.5 && Math.round((state.moves - run.moves) / seconds);
    setText(find("progress"), typeof rate === "number" ? t("moves-at-rate", { made, rate }) : made);
  }

  function caption() {
    if (!latest) return t("values-prompt");
    const { unit, depth, simulations, cutShort, isExact, goal } = latest.thought;
    const which = latest.played ? t("last-move") : t("next-move");
    if (isGuest) return which;
    const estimate = unit === "points" ? t("mean-points") : t("rating");
    const measure = goal ? t("exact-chance-of", { goal }) : isExact ? t("exact-points-to-come") : estimate;
    const simulated =
      simulations === null ? measure : t("over-games", { measure, games: counted(simulations, "game") });
    const how = listed([depth ? t("at-depth", { measure, depth }) : simulated, cutShort && t("cut-short")]);
    return t("labelled", { label: which, text: how });
  }
}
