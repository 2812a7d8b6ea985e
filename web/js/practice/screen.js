// The Practice screen: its menu, and the way from one view to another.

import { isAbort } from "../base/async.js";
import { button, make, setText } from "../base/dom.js";
import { sentence } from "../base/words.js";
import { MOVES } from "../input/keyboard.js";
import { Panel } from "../view/dialogs.js";
import { daily, dayView } from "./daily.js";
import { Drill } from "./drill.js";
import { endgames } from "./endgames.js";
import { learn } from "./learn.js";
import { menu } from "./menu.js";
import { mistakes } from "./mistakes.js";
import { progress } from "./progress.js";
import { puzzles } from "./puzzles.js";

/** @import { CoachLevel } from "../coach/level.js" */
/** @import { Autoplay } from "../game/autoplay.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Library } from "../game/library.js" */
/** @import { Saver } from "../game/saver.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */

/** @typedef {{ session: Session, library: Library, saver: Saver, settings: Settings, autoplay: Autoplay, level: CoachLevel, review: (game: Game) => unknown }} Parts */

/**
 * What a view may do while it is on screen. Once it has been left, none of this shows anything.
 * @typedef {object} Visit
 * @property {Parts} parts
 * @property {AbortSignal} signal
 * @property {(...content: HTMLElement[]) => void} show
 * @property {() => Drill} drill Shows a board to play on.
 * @property {(view: View) => void} enter Opens a view, from which Back leads here.
 * @property {(view: View) => void} replace
 * @property {() => void} back
 */

/** @typedef {{ title: string, run: (visit: Visit) => Promise<unknown> }} View */
/** @typedef {View & { about: string, status: () => Promise<string> }} Mode */

/** Where it opens, if not at its menu. @typedef {{ lessons?: true, day?: string }} Destination */

const MODES = [learn, mistakes, puzzles, endgames, daily, progress];

/** @type {View} */
const home = {
  title: "Practice",
  async run({ show, enter }) {
    const items = MODES.map(async (mode) => ({
      ...mode,
      status: await mode.status(),
      open: () => enter(mode),
    }));
    show(menu(await Promise.all(items)));
  },
};

const styles = new Promise((onload) => {
  const href = new URL("../../css/practice.css", import.meta.url).href;
  document.head.append(make("link", { rel: "stylesheet", href, onload, onerror: onload }));
});

export class PracticeScreen extends Panel {
  #body = this.find("practice-body");
  #back = button("‹", () => this.#go(this.#path.slice(0, -1)), { className: "plain close", ariaLabel: "Back" });
  /** The view on screen comes last. @type {View[]} */
  #path = [];
  #visit = new AbortController();
  /** @type {Drill | null} */
  #drill = null;
  #parts;

  /** @param {HTMLDialogElement} dialog @param {Parts} parts */
  constructor(dialog, parts) {
    super(dialog);
    this.#parts = parts;
    this.title.tabIndex = -1;
    this.title.before(this.#back);
    dialog.addEventListener("close", () => dialog.open || this.#leave());
    // Escape, or a phone's back gesture.
    dialog.addEventListener("cancel", (event) => {
      if (this.#back.hidden || !event.cancelable) return;
      event.preventDefault();
      this.#back.click();
    });
    // The focus falls to the page for a moment whenever a button goes.
    addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** @param {Destination} destination */
  async open({ lessons, day }) {
    await styles;
    this.show();
    this.#go([home, ...(lessons ? [learn] : day ? [dayView(day)] : [])]);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = MOVES[event.code] ?? MOVES[event.key];
    const isCovered = event.target instanceof Element && event.target.closest("dialog:not(#practice)");
    if (!direction || !this.#drill || isCovered || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat || this.#drill.takesHeldKeys) this.#drill.give(direction);
  }

  #leave() {
    this.#visit.abort();
    this.#drill = null;
    this.#body.replaceChildren();
  }

  /** @param {View[]} path */
  #go(path) {
    this.#leave();
    const [view = home, { signal }] = [path.at(-1), (this.#visit = new AbortController())];
    this.#path = path;
    this.#back.hidden = path.length <= 1;
    setText(this.title, view.title);
    this.title.focus();

    /** @type {Visit["show"]} */
    const show = (...content) => {
      if (signal.aborted) return;
      this.#drill = null;
      this.#body.replaceChildren(...content);
      if (!this.dialog.contains(document.activeElement)) this.title.focus();
    };
    const drill = () => {
      signal.throwIfAborted();
      const made = new Drill(signal);
      show(made.root);
      return (this.#drill = made);
    };
    const goTo = (/** @type {View[]} */ other) => void (signal.aborted || this.#go(other));
    /** @type {Visit} */
    const visit = {
      ...{ parts: this.#parts, signal, show, drill },
      enter: (next) => goTo([...path, next]),
      replace: (next) => goTo([...path.slice(0, -1), next]),
      back: () => goTo(path.slice(0, -1)),
    };
    view.run(visit).catch((error) => {
      if (!isAbort(error)) show(make("p", { className: "error", role: "alert" }, sentence(error)));
    });
  }
}
