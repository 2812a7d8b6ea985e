// The Practice screen: its menu, and the view that the address names.

import { isAbort } from "../base/async.js";
import { button, fill, make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { sentence } from "../base/words.js";
import { directionOf } from "../input/keyboard.js";
import { Panel } from "../view/dialogs.js";
import * as router from "../view/router.js";
import { dailyPlay } from "./daily-play.js";
import { daily } from "./daily.js";
import { Drill } from "./drill.js";
import { endgame, endgames } from "./endgames.js";
import { learn, lesson } from "./learn.js";
import { menu } from "./menu.js";
import { mistakes, mistakesDrill } from "./mistakes.js";
import { progress } from "./progress.js";
import { grade, puzzles } from "./puzzles.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Parts } from "../game/parts.js" */

/**
 * What a view may do while it is on screen. Once it has been left, none of this shows anything.
 * @typedef {object} Visit
 * @property {Parts} parts
 * @property {string} argument From its step in the address.
 * @property {AbortSignal} signal
 * @property {(title: string) => void} entitle
 * @property {(...content: Child[]) => void} show
 * @property {() => Drill} drill Shows a board to play on.
 * @property {() => void} refresh Runs the view again.
 * @property {() => void} back
 */

/** @typedef {{ title: string, run: (visit: Visit) => Promise<unknown> }} View */
/** @typedef {View & { about: string, status?: (parts: Parts) => Promise<string> }} Mode */

const MODES = { learn, mistakes, puzzles, endgames, daily, progress };

/** @type {View} */
const home = {
  title: t("practice"),
  async run({ show, parts }) {
    const items = Object.entries(MODES).map(async ([name, mode]) => ({
      ...mode,
      name,
      status: await mode.status?.(parts),
    }));
    show(menu(await Promise.all(items)));
  },
};

/** By their names in the address. @type {Record<string, View>} */
const INNER_VIEWS = { ...MODES, lesson, drill: mistakesDrill, grade, endgame, day: daily, play: dailyPlay };

export class PracticeScreen extends Panel {
  #back = button("‹", () => router.back(), { className: "plain close", ariaLabel: t("back") });
  /** The step of the address that is on screen. @type {router.Visit | undefined} */
  #step;
  #running = new AbortController();
  /** @type {Drill | null} */
  #drill = null;
  #parts;

  /** @param {HTMLDialogElement} dialog @param {Parts} parts */
  constructor(dialog, parts) {
    super(dialog);
    this.#parts = parts;
    this.title.tabIndex = -1;
    this.title.before(this.#back);
    for (const name of Object.keys(INNER_VIEWS)) router.add({ [name]: ({ leave }) => dialog.open || leave() });
    router.changed.subscribe(() => {
      const step = router.visits().findLast(({ name }) => name === "practice" || name in INNER_VIEWS);
      if (step !== this.#step) this.#run(step);
    });
    // The focus falls to the page for a moment whenever a button goes.
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {router.Visit} visit */
  open(visit) {
    this.show(visit);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = directionOf(event);
    const isCovered = event.target instanceof Element && event.target.closest("dialog:not(#practice)");
    if (!direction || !this.#drill || isCovered) return;
    event.preventDefault();
    if (!event.repeat || this.#drill.takesHeldKeys) this.#drill.give(direction);
  }

  /** @param {router.Visit | undefined} step */
  #run(step) {
    this.#running.abort();
    this.#step = step;
    this.#drill = null;
    this.body.replaceChildren();
    if (!step) return;
    const view = INNER_VIEWS[step.name] ?? home;
    const { signal } = (this.#running = new AbortController());
    this.#back.hidden = view === home;
    setText(this.title, view.title);
    this.title.focus();

    /** @type {Visit["show"]} */
    const show = (...content) => {
      if (signal.aborted) return;
      this.#drill = null;
      fill(this.body, ...content);
      if (!this.dialog.contains(document.activeElement)) this.title.focus();
    };
    const drill = () => {
      signal.throwIfAborted();
      const made = new Drill(signal);
      show(made.root);
      return (this.#drill = made);
    };
    /** @type {Visit} */
    const visit = {
      ...{ parts: this.#parts, argument: step.argument, signal, show, drill },
      entitle: (title) => signal.aborted || setText(this.title, title),
      refresh: () => signal.aborted || this.#run(step),
      back: () => signal.aborted || step.leave(),
    };
    view.run(visit).catch((error) => {
      if (!isAbort(error)) show(make("p", { className: "error", role: "alert" }, sentence(error)));
    });
  }
}
