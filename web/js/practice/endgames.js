// Endgames: choosing one, and having its table made.

import { costOf } from "../ai/solving.js";
import { button, buttonRow, field, footnote, make, setText } from "../base/dom.js";
import { capitalised, named, t } from "../base/language.js";
import { paragraph, percent } from "../base/words.js";
import { picture } from "../coach/boards.js";
import * as engine from "../engine/engine.js";
import * as router from "../view/router.js";
import { playEndgame, prepareTable } from "./endgame-play.js";
import { lead } from "./menu.js";
import * as records from "./records.js";

/** @import { EndgameFacts } from "../engine/protocol.js" */
/** @import { Mode, View } from "./screen.js" */

const NEW_TILES = {
  random: t("random-tiles"),
  kindest: t("kindest"),
  cruellest: t("cruellest"),
  chosen: t("i-choose-them"),
};
const FIRST_CHOICE = { board: "perimeter", goal: "128", tiles: "random" };

/** @param {EndgameFacts} endgame */
const titleOf = ({ board, large, rows, columns }) =>
  large.length > 0 ? named(`formation-${board}`, capitalised(board)) : t("endgame-board", { rows, columns });

/** @param {HTMLSelectElement} select @param {Iterable<[value: string, text: string]>} options @param {unknown} wanted */
function setOptions(select, options, wanted) {
  select.replaceChildren(...Array.from(options, ([value, text]) => new Option(text, value, false, value === wanted)));
}

/** @param {EndgameFacts} endgame */
function diagram(endgame) {
  const { rows, columns, large } = endgame;
  const drawn = picture(endgame, Array(rows * columns).fill(0));
  for (const cell of large) drawn.children[cell]?.classList.add("large");
  return Object.assign(drawn, { ariaLabel: t("endgame-diagram", { rows, columns, count: large.length }) });
}

/** @type {Mode} */
export const endgames = {
  title: t("endgames"),
  about: t("endgames-about"),
  async run({ parts: { settings }, show, signal }) {
    const [all, fits] = await Promise.all([engine.ask("endgames", null, signal), records.all("endgame")]);
    const last = { ...FIRST_CHOICE, ...settings.values.endgame };
    const select = (/** @type {string} */ name) => make("select", { id: `endgame-${name}` });
    const [board, goal, tiles] = [select("board"), select("goal"), select("tiles")];
    const [figure, about] = [make("div"), make("p", { role: "status" })];
    const onBoard = () => all.filter((endgame) => endgame.board === board.value);
    const chosen = () => onBoard().find((endgame) => String(endgame.goal) === goal.value);

    const draw = () => {
      const goals = new Map(onBoard().map(({ goal }) => [String(goal), String(goal)]));
      setOptions(goal, goals, goal.value || last.goal);
      const endgame = chosen();
      if (!endgame) return;
      const { large, offer, table } = endgame;
      const fit = fits.get(table)?.fit;
      const sentences = [
        large.length > 0 ? t("endgame-task", { goal: endgame.goal }) : t("make-goal", { goal: endgame.goal }),
        offer && t("endgame-cost", { cost: costOf(offer) }),
        fit !== undefined && t("best-fit", { fit: percent(fit) }),
      ];
      figure.replaceChildren(diagram(endgame));
      setText(about, paragraph(sentences));
    };
    const start = () => {
      settings.set({ endgame: { ...last, board: board.value, goal: goal.value, tiles: tiles.value } });
      void router.enter("endgame", [board.value, goal.value, tiles.value].join());
    };
    setOptions(board, new Map(all.map((endgame) => [endgame.board, titleOf(endgame)])), last.board);
    setOptions(tiles, Object.entries(NEW_TILES), last.tiles);
    board.onchange = goal.onchange = draw;
    draw();
    show(
      make("div", { className: "beside row" }, figure, about),
      ...[field(t("board"), board), field(t("tile-to-make"), goal), field(t("new-tiles"), tiles)],
      buttonRow(button(t("play"), start, {})),
      footnote(t("fit-explained")),
    );
  },
};

/** Its argument is the board, the tile to make and how new tiles are picked: perimeter,128,random. @type {View} */
export const endgame = {
  title: endgames.title,
  async run(visit) {
    const [board, goal, tiles = FIRST_CHOICE.tiles] = visit.argument.split(",");
    const endgame = (await engine.ask("endgames", null, visit.signal)).find(
      (facts) => facts.board === board && String(facts.goal) === goal,
    );
    if (!endgame || !Object.hasOwn(NEW_TILES, tiles)) throw new Error(t("no-such-endgame"));
    visit.entitle(titleOf(endgame));
    const bar = make("progress", { value: 0, ariaLabel: t("solving") });
    visit.show(lead(t("solving-this-endgame")), bar);
    await prepareTable(endgame.table, visit.signal, (share) => (bar.value = share));
    const drill = visit.drill();
    for (;;) await playEndgame(drill, endgame, tiles, visit);
  },
};
