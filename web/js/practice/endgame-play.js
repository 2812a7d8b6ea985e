// One game against an endgame's table.

import { make } from "../base/dom.js";
import { t } from "../base/language.js";
import { exactPercent, paragraph, percent, way } from "../base/words.js";
import { ButtonGrid, tileButton } from "../coach/boards.js";
import { positionOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { keepInTab, keptInTab } from "../store/tab-storage.js";
import { describeMove } from "../view/announcer.js";
import { isMove } from "./drill.js";
import { verdictsOn } from "./exercise.js";
import * as records from "./records.js";

/** @import { Advance, EndgameFacts, Grade, NewTile, Position } from "../engine/protocol.js" */
/** @import { Drill } from "./drill.js" */
/** @import { Verdict } from "./exercise.js" */
/** @import { Visit } from "./screen.js" */

/** `run` counts the best moves in a row. @typedef {{ position: Position, fit: number, run: number }} Standing */

const [TAKE_BACK, AGAIN, SHOW, HIDE] = [t("take-back"), t("start-again"), t("show-chances"), t("hide-chances")];
/** A table's chances are right to about this. */
const TIE = 2e-6;

/** @typedef {{ now: Standing, earlier: Standing[], isAided: boolean }} Attempt */

/** It ends when the player asks to start again. @param {Drill} drill @param {EndgameFacts} endgame @param {string} tiles How new tiles are picked. @param {Visit} visit */
export async function playEndgame(drill, { table, goal, large }, tiles, { parts: { settings }, signal }) {
  const key = `twenty48.endgame ${table} ${tiles}`;
  /** @type {Attempt | null} */
  const attempt = keptInTab(key);
  const earlier = attempt?.earlier ?? [];
  let now = attempt?.now ?? {
    position: await withTable(table, signal, () => engine.deal(table, signal)),
    fit: 1,
    run: 0,
  };
  let [isAided, isWon] = [attempt?.isAided ?? tiles !== "random", false];
  drill.board.draw(now.position, "appear");
  drill.say("", "");
  drill.forgetKeys();

  for (;;) {
    signal.throwIfAborted();
    keepInTab(key, isWon ? null : { now, earlier, isAided });
    const examine = () => engine.ask("examine", { table, position: now.position }, signal);
    const grades = isWon ? [] : await withTable(table, signal, examine);
    const [chance, showsChances] = [grades[0]?.chance ?? 0, settings.values.endgameChances];
    const ending = isWon ? t("made-goal", { goal }) : chance > 0 ? null : describeLoss(grades, goal);
    isAided ||= showsChances && !ending;
    keepInTab(key, ending ? null : { now, earlier, isAided });
    const aim = paragraph([
      large.length > 0 ? t("make-another", { goal }) : t("make-goal", { goal }),
      showsChances && t("chance-is", { chance: exactPercent(chance) }),
    ]);
    drill.introduce(t("fit-and-run", { fit: exactPercent(now.fit), run: now.run }), ending ?? aim);
    if (ending && !isWon) drill.setTone("wrong");
    drill.annotate(showsChances && !ending ? Object.fromEntries(grades.map(noteOn)) : {});
    if (isWon && !isAided) await records.add("endgame", table, { at: Date.now(), fit: now.fit });

    const input = await (ending
      ? drill.choose([AGAIN, TAKE_BACK])
      : drill.move(showsChances ? HIDE : SHOW, TAKE_BACK, AGAIN));
    const grade = grades.find(({ direction }) => direction === input);
    if (input === AGAIN) return keepInTab(key, null);
    if (input === SHOW || input === HIDE) {
      settings.set({ endgameChances: input === SHOW });
    } else if (input === TAKE_BACK) {
      isAided ||= earlier.length > 0;
      [now, isWon] = [earlier.pop() ?? now, false];
      drill.board.draw(now.position, null);
      drill.say("", "");
    } else if (grade && grade.chance !== null) {
      // A key that was pressed at a frozen board must not be played when the engine comes back.
      if (!(await engine.isAnswering())) continue;
      earlier.push(now);
      [now, isWon] = [await makeMove(drill, now, grades, grade, { goal, tiles, showsChances }), grade.makesGoal];
    } else if (isMove(input)) {
      drill.refuse(input, Boolean(grade));
    }
  }
}

/** @param {string} table @param {AbortSignal} signal @param {(share: number) => unknown} [onProgress] */
export async function prepareTable(table, signal, onProgress) {
  for (let share = 0; share < 1; onProgress?.(share))
    share = Math.max(share, await engine.ask("prepare", table, signal));
}

/** A restart of the server, or other tables, may have taken it out of memory. @template T @param {string} table @param {AbortSignal} signal @param {() => Promise<T>} ask */
const withTable = (table, signal, ask) => ask().catch(() => prepareTable(table, signal).then(ask));

/** @param {Grade[]} grades @param {number} goal */
function describeLoss([best], goal) {
  if (!best) return t("lost-no-move");
  return best.chance === null ? t("lost-all-shift") : t("lost-goal", { goal });
}

/** @param {Grade} grade */
const noteOn = ({ direction, chance }) => [direction, chance === null ? t("shifts-large-tile") : exactPercent(chance)];

/** Judges it, adds the new tile and draws both. @param {Drill} drill @param {Standing} standing @param {Grade[]} grades @param {Grade} grade @param {{ goal: number, tiles: string, showsChances: boolean }} terms @returns {Promise<Standing>} */
async function makeMove(drill, { position, fit, run }, grades, grade, { goal, tiles, showsChances }) {
  const { direction, label, newTiles, makesGoal } = grade;
  const moves = grades.flatMap(({ direction, chance, label }) =>
    chance === null ? [] : [{ direction, value: chance, isRight: !label }],
  );
  const verdicts = await verdictsOn({ setup: position.setup, cells: position.state.cells, moves, goal, isExact: true });
  const verdict = /** @type {Verdict} */ (verdicts.find((move) => move.direction === direction));
  const { fault, stakes, value: kept = 0 } = verdict;
  const best = moves[0]?.value ?? 1;
  const isBest = best - kept <= TIE * best;
  if (label)
    drill.say(
      "wrong",
      t("label", { label }),
      fault?.text,
      stakes,
      t("best-was", { direction: way(moves[0]?.direction ?? direction) }),
    );
  else if (moves.length === 1) drill.say("right", t("the-only-move"));
  else drill.say("right", isBest ? t("best-move-made") : t("good-move-made"), stakes);

  const judged = { fit: isBest ? fit : (fit * kept) / best, run: isBest ? run + 1 : 0 };
  const slid = positionOf({ setup: position.setup, cells: verdict.cells });
  if (makesGoal) {
    drill.board.draw(slid, verdict);
    return { position: slid, ...judged };
  }
  const chosen = tiles === "chosen" ? await chooseTile(drill, slid, newTiles, showsChances) : null;
  const tile = chosen ?? { kindest: newTiles[0], cruellest: newTiles.at(-1) }[tiles];
  const { state, last } = /** @type {Advance} */ (
    tile
      ? await engine.ask("place", { position, direction, cell: tile.cell, rank: tile.rank, help: engine.UNAIDED })
      : (await engine.look(position))[engine.DIRECTIONS.indexOf(direction)]
  );
  const next = { setup: position.setup, state };
  drill.board.draw(next, chosen ? null : last);
  if (last) drill.announce(describeMove(next, last));
  return { position: next, ...judged };
}

/** @param {Drill} drill @param {Position} slid @param {NewTile[]} newTiles @param {boolean} showsChances */
async function chooseTile(drill, { setup, state }, newTiles, showsChances) {
  const cells = make("div", { className: "mini", role: "group", ariaLabel: t("new-tile-cell") });
  const grid = new ButtonGrid(cells, (cell) => drill.give(`cell ${cell}`));
  const ranks = [...new Set(newTiles.map(({ rank }) => rank))].sort();
  const keys = ranks.map((rank) => tileButton(rank, () => offer(rank)));
  /** By the input that picks each. @type {Map<string, NewTile>} */
  let offered = new Map();
  const offer = (/** @type {number | undefined} */ rank) => {
    offered = new Map(newTiles.filter((tile) => tile.rank === rank).map((tile) => [`cell ${tile.cell}`, tile]));
    grid.draw(setup, state.cells);
    for (const [place, key] of keys.entries()) key.ariaPressed = String(ranks[place] === rank);
    for (const [cell, button] of grid.buttons.entries()) {
      const tile = offered.get(`cell ${cell}`);
      button.disabled = !tile;
      if (!tile || !showsChances) continue;
      button.ariaLabel += `: ${percent(tile.chance)}`;
      button.firstElementChild?.append(percent(tile.chance));
    }
  };
  offer(ranks[0]);
  drill.swap([cells, make("div", { className: "tile-buttons", role: "group", ariaLabel: t("new-tile") }, ...keys)]);
  drill.instruct(t("choose-new-tile"));
  grid.buttons.find((button) => !button.disabled)?.focus();
  const input = await drill.next((input) => offered.has(input));
  drill.swap();
  return offered.get(input);
}
