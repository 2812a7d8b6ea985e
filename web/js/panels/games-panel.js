// My games: every game that is kept, some statistics, and ways in and out.

import { byId, counted, grouped, make, setVariables } from "../dom.js";
import { chooseFilesWith } from "../files.js";
import { isHelped } from "../game/game.js";
import { linkTo } from "../game/link.js";
import { panel } from "../view/dialogs.js";
import { copyLink } from "../view/notices.js";
import { valueOf } from "../view/tile.js";

/** @import { Game, GameSummary } from "../game/game.js" */
/** @import { Library, Listed } from "../game/library.js" */
/** @import { Session } from "../game/session.js" */

const PAGE_LENGTH = 30;
const CONFIRM_WITHIN_MS = 8000;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {GameSummary} game */
const largestTile = ({ state }) => valueOf(Math.max(...state.cells));

/** @type {[string, (games: GameSummary[]) => number][]} */
const STATISTICS = [
  ["Games", (games) => games.length],
  ["Won", (games) => games.filter(({ state }) => state.won).length],
  ["Top score", (games) => games.reduce((top, { state }) => Math.max(top, state.score), 0)],
  ["Mean score", (games) => Math.round(games.reduce((sum, { state }) => sum + state.score, 0) / (games.length || 1))],
  ["Largest tile", (games) => games.reduce((top, game) => Math.max(top, largestTile(game)), 0)],
  ["Moves", (games) => games.reduce((sum, { state }) => sum + state.moves, 0)],
];

/** @param {GameSummary[]} games */
function drawStatistics(games) {
  const played = games.filter(({ state }) => state.moves > 0);
  const groups = [played.filter((game) => !isHelped(game)), played.filter(isHelped)];
  const rows = STATISTICS.map(([name, measure]) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...groups.map((group) => make("td", {}, grouped(measure(group)))),
    ),
  );
  byId("statistics").replaceChildren(...rows);
}

/** @param {GameSummary} game @param {boolean} isShown */
function describe(game, isShown) {
  const { setup, state } = game;
  const thumbnail = make(
    "div",
    { className: "thumbnail" },
    ...state.cells.map((rank) => make("i", { className: `rank-${rank}` })),
  );
  setVariables(thumbnail, { columns: setup.columns, side: Math.max(setup.rows, setup.columns) });
  const marks = [isShown && "on the board", state.won && "won", state.over && "over", isHelped(game) && "helped"];
  const facts = [counted(state.moves, "move"), `largest tile ${largestTile(game)}`, ...marks.filter(Boolean)];
  const rules = `${setup.rows}×${setup.columns}, new tiles ${setup.spawn}, ${dates.format(game.updated)}`;
  const title = make("strong", {}, counted(state.score, "point"));
  return [thumbnail, make("p", {}, title, make("small", {}, facts.join(", ")), make("small", {}, rules))];
}

/** @param {Session} session @param {Library} library @param {(game: Game) => void} review */
export function setUpGamesPanel(session, library, review) {
  const { dialog, open } = panel("games");
  const [list, link] = [byId("game-list"), byId("link", HTMLInputElement)];
  let length = PAGE_LENGTH;

  /** @param {string} label @param {(button: HTMLButtonElement, event: MouseEvent) => unknown} run @returns {HTMLButtonElement} */
  const button = (label, run) => {
    const element = make("button", { type: "button", className: "quiet" }, label);
    element.onclick = (event) => run(element, event);
    return element;
  };

  /** @param {Listed} game */
  const item = ({ id, summary }) => {
    const isShown = id === session.game.id;
    const resume = button("Resume", () => [dialog.close(), library.resume(id)]);
    const remove = button("Delete", async (remove, { detail: clicks }) => {
      if (remove.textContent === "Delete") {
        remove.textContent = "Delete for good?";
        setTimeout(() => (remove.textContent = "Delete"), CONFIRM_WITHIN_MS);
        return;
      }
      // The second half of a double click confirms nothing.
      if (clicks === 2) return;
      byId("import-game").focus();
      await library.remove(id);
      await draw();
    });
    const look = button("Review", () => library.find(id).then((game) => game && review(game)));
    const buttons = [
      ...(summary && !isShown ? [resume] : []),
      ...(summary?.state.moves ? [look] : []),
      button("Export", () => library.export(id)),
      remove,
    ];
    const description = summary ? describe(summary, isShown) : [make("p", {}, "A damaged game, kept as it was found.")];
    return make("li", {}, ...description, make("div", { className: "buttons" }, ...buttons));
  };

  const draw = async () => {
    link.value = linkTo(session.game);
    // Without a seed, no link could deal the same tiles.
    byId("sharing").hidden = session.game.setup.seed === null;
    const games = await library.list();
    drawStatistics(games.flatMap(({ summary }) => summary ?? []));
    list.replaceChildren(...games.slice(0, length).map(item));
    byId("more-games").hidden = games.length <= length;
  };

  byId("open-games").onclick = () => {
    length = PAGE_LENGTH;
    list.replaceChildren();
    open();
    void draw();
  };
  byId("more-games").onclick = async () => {
    length += PAGE_LENGTH;
    await draw();
    list.children[length - PAGE_LENGTH]?.querySelector("button")?.focus();
  };
  chooseFilesWith(byId("import-game"), {}, ([file]) => [dialog.close(), library.import(file)]);
  const pasted = byId("pasted-game", HTMLTextAreaElement);
  pasted.oninput = (event) => {
    // A keyboard's own paste arrives as typing, but all at once.
    if (event instanceof InputEvent && (event.data?.length === 1 || event.inputType.startsWith("delete"))) return;
    dialog.close();
    void library.paste(pasted.value);
    pasted.value = "";
  };
  byId("copy-link").onclick = () => copyLink(link);
}
