// My games: every game that is kept, some statistics, and ways in and out.

import { oneAtATime } from "../base/async.js";
import { button, buttonRow, make, setChildren, setVariables } from "../base/dom.js";
import { locale, t } from "../base/language.js";
import { allOf, counted, grouped, listed } from "../base/words.js";
import { describeSize } from "../engine/boards.js";
import { dayOf, gamesByDay } from "../game/daily.js";
import { linkTo } from "../game/link.js";
import { isDoneWithoutAi, resultsOf } from "../game/results.js";
import { canBeClaimed, isHelped } from "../store/summary.js";
import { confirmedButton, onVanishingClick } from "../view/controls.js";
import { Panel } from "../view/dialogs.js";
import { setUpLinkField } from "../view/link-field.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { valueOf } from "../view/tile.js";
import { exportGame, pasteGame } from "../view/transfer.js";

/** @import { Listed } from "../game/library.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { GameSummary } from "../store/summary.js" */
/** @import { Screen } from "../view/router.js" */

/** A row of the list. `described` spells the summary that it shows. @typedef {{ item: HTMLElement, buttons: HTMLElement, described?: string }} Entry */

/** Few at first, so that what follows the list is in reach. */
const FIRST_LENGTH = 6;
const PAGE_LENGTH = 30;

/** @param {GameSummary} game */
const largestTile = ({ state }) => valueOf(Math.max(...state.cells));

/** @returns {[string, (games: GameSummary[]) => number][]} */
const statistics = () => [
  [t("games"), (games) => games.length],
  [t("won"), (games) => games.filter(({ state }) => state.won).length],
  [t("top-score"), (games) => games.reduce((top, { state }) => Math.max(top, state.score), 0)],
  [
    t("mean-score"),
    (games) => Math.round(games.reduce((sum, { state }) => sum + state.score, 0) / (games.length || 1)),
  ],
  [t("largest-tile"), (games) => games.reduce((top, game) => Math.max(top, largestTile(game)), 0)],
  [t("moves-heading"), (games) => games.reduce((sum, { state }) => sum + state.moves, 0)],
];

/** @param {GameSummary[]} games */
function statisticsRows(games) {
  const groups = [resultsOf(games, (game) => !isHelped(game)), resultsOf(games, isHelped)];
  return statistics().map(([name, measure]) => {
    const cells = groups.map((group) => make("td", {}, grouped(measure(group))));
    return make("tr", {}, make("th", { scope: "row" }, name), ...cells);
  });
}

/** @param {GameSummary} game @param {boolean} isShown */
function describe(game, isShown) {
  const { setup, state } = game;
  const thumbnail = make(
    "div",
    { className: "thumbnail" },
    ...state.cells.map((rank) => make("i", { className: `rank-${rank}` })),
  );
  setVariables(thumbnail, { columns: setup.columns, count: Math.max(setup.rows, setup.columns) });
  const day = dayOf(game);
  const marks = [
    isShown && t("mark-on-board"),
    day && t("mark-daily", { day }),
    state.won && t("mark-won"),
    state.over && t("mark-over"),
    game.isFollowed && t("mark-followed"),
    isHelped(game) && t("mark-helped"),
  ];
  const facts = [counted(state.moves, "move"), t("largest-tile-is", { tile: largestTile(game) }), ...marks];
  const date = new Date(game.updated).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const rules = t("game-rules", { size: describeSize(setup), spawn: setup.spawn, date });
  const title = make("strong", {}, counted(state.score, "point"));
  return [thumbnail, make("p", {}, title, make("small", {}, listed(facts)), make("small", {}, rules))];
}

/** @param {HTMLDialogElement} dialog @param {Parts} parts @returns {Screen} */
export function gamesPanel(dialog, parts) {
  const { session, library, bests } = parts;
  const panel = new Panel(dialog);
  const { find } = panel;
  const [list, link] = [find("game-list"), find("link", HTMLInputElement)];
  let length = FIRST_LENGTH;

  /** Best and the streak follow from the saved games. @param {string} id */
  const warnOfLoss = async (id) => {
    const all = await library.summaries();
    const game = all.find((other) => other.id === id);
    const day = game && dayOf(game);
    const holdDay = (/** @type {GameSummary[]} */ games) => {
      const holder = day && gamesByDay(games).get(day);
      return holder && holder.begun && holder.begun.day <= day && isDoneWithoutAi(holder);
    };
    const losses = [
      game && bests.restOn(game) && t("its-best-score"),
      holdDay(all) && !holdDay(all.filter((other) => other !== game)) && t("its-streak-day"),
    ].flatMap((loss) => loss || []);
    if (losses.length > 0) notify("deleting", t("deleting-removes", { losses: allOf(losses) }));
  };

  /** @param {Listed} game */
  const buttonsFor = ({ id, summary }) => {
    const isShown = id === session.game.id;
    const resume = button(t("resume"), () => [panel.close(), library.resume(id)]);
    // The entry goes, or is made anew, and would take the focus with it.
    const heir = find("import-game");
    const claim = summary?.isClaimed
      ? onVanishingClick(button(t("not-mine"), null), heir, () => library.claim(id, false))
      : confirmedButton(t("it-is-mine"), t("yes-and-unaided"), heir, () => library.claim(id, true));
    const remove = () => [dismiss("deleting"), library.remove(id)];
    return buttonRow(
      summary && !isShown && resume,
      Boolean(summary?.state.moves) && button(t("review"), () => router.enter("review", id)),
      summary && button(t("analyse"), () => router.enter("analysis", id)),
      button(t("export"), () => exportGame(parts, id)),
      confirmedButton(t("delete"), t("delete-for-good"), heir, remove, () => warnOfLoss(id)),
      summary && canBeClaimed(summary) && claim,
    );
  };

  /** Entries and their buttons outlive a redraw, so that nothing changes under a finger. @type {Map<string, Entry>} */
  let entries = new Map();

  /** @param {Listed} game @returns {[key: string, entry: Entry]} */
  const entryFor = (game) => {
    const [{ id, summary }, isShown] = [game, game.id === session.game.id];
    const offers = summary && [summary.state.moves > 0, summary.isClaimed, canBeClaimed(summary)];
    const key = JSON.stringify([id, isShown, offers]);
    const entry = entries.get(key) ?? { item: make("li"), buttons: buttonsFor(game) };
    // While the AI plays, every save redraws the list, and only one game has changed.
    const described = JSON.stringify(summary);
    if (described === entry.described) return [key, entry];
    const description = summary ? describe(summary, isShown) : [make("p", {}, t("damaged-game"))];
    setChildren(entry.item, [...description, entry.buttons]);
    return [key, { ...entry, described }];
  };

  const draw = async () => {
    link.value = linkTo(session.game);
    // Without a seed, no link could deal the same tiles.
    find("sharing").hidden = session.game.setup.seed === null;
    const games = await library.list();
    find("statistics").replaceChildren(...statisticsRows(games.flatMap(({ summary }) => summary ?? [])));
    entries = new Map(games.slice(0, length).map(entryFor));
    setChildren(
      list,
      [...entries.values()].map(({ item }) => item),
    );
    find("more-games").hidden = games.length <= length;
  };
  const redraw = oneAtATime(draw);
  library.changed.subscribe(() => dialog.open && redraw());

  find("more-games").onclick = async () => {
    length += PAGE_LENGTH;
    await draw();
    list.children[length - PAGE_LENGTH]?.querySelector("button")?.focus();
  };

  const pasted = find("pasted-game", HTMLTextAreaElement);
  const takePasted = async () => {
    if (!pasted.value.trim()) return;
    const before = session.game;
    await pasteGame(parts, pasted.value);
    // What was refused stays in the box, beside the reason.
    if (session.game === before) return;
    pasted.value = "";
    panel.close();
  };
  pasted.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    void takePasted();
  };
  pasted.oninput = (event) => {
    // A keyboard's own paste arrives as typing, but all at once.
    const isTyping =
      event instanceof InputEvent && (event.data?.length === 1 || /^delete|Composition/.test(event.inputType));
    if (!isTyping) void takePasted();
  };
  setUpLinkField(link, find("copy-link"));

  return (visit) => {
    length = FIRST_LENGTH;
    list.replaceChildren();
    panel.show(visit);
    visit.signal.addEventListener("abort", () => dismiss("deleting"));
    redraw();
  };
}
