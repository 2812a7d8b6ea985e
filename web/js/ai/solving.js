// The offer to solve a board whose table is slow to make, and the work on it.

import { isAbort } from "../base/async.js";
import { make, setText } from "../base/dom.js";
import { counted, grouped, sentence } from "../base/words.js";
import { describeSize } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { dismiss, notify } from "../view/notices.js";

/** @import { TableNeed } from "../engine/engine.js" */
/** @import { Offer, Setup } from "../engine/protocol.js" */
/** @import { Session } from "../game/session.js" */

const TOPIC = "solving";

export class Solving {
  /** For the board in play. @type {TableNeed | null} */
  #need = null;
  /** A notice makes each offer once. After that, only the button does. @type {Set<string>} */
  #offered = new Set();
  /** @type {AbortController | null} */
  #job = null;
  #button;

  /** @param {HTMLElement} button @param {Session} session */
  constructor(button, session) {
    this.#button = button;
    button.onclick = () => (this.#job ? this.#job.abort() : this.#need && this.#run(this.#need));
    engine.tableNeeded.subscribe((need) => this.#take(need));
    session.changed.subscribe(({ cause }) => {
      const setup = this.#need?.position.setup;
      if (cause === "open" && setup && tableKey(setup) !== tableKey(session.game.setup)) this.#withdraw();
    });
  }

  /** @param {TableNeed} need */
  #take(need) {
    const { offer, position } = need;
    if (this.#job) return;
    if (!offer) return this.#withdraw();
    this.#need = need;
    this.#drawButton();
    if (this.#offered.has(tableKey(position.setup))) return;
    this.#offered.add(tableKey(position.setup));
    const text = `For perfect play, solve ${describeSize(position.setup)}: ${costOf(offer)}.`;
    notify(TOPIC, text, { sticky: true, isMinor: true, action: { label: "Solve", run: () => this.#run(need) } });
  }

  #withdraw() {
    if (this.#need && !this.#job) dismiss(TOPIC);
    this.#need = null;
    this.#drawButton();
  }

  #drawButton() {
    this.#button.hidden = !this.#need && !this.#job;
    setText(this.#button, this.#job ? "Stop solving" : "Solve this board");
  }

  /** @param {TableNeed} need */
  async #run(need) {
    const [job, size] = [(this.#job = new AbortController()), describeSize(need.position.setup)];
    const bar = make("progress", { value: 0, ariaLabel: `Solving ${size}` });
    this.#drawButton();
    notify(TOPIC, `Solving ${size}`, { sticky: true, bar, action: { label: "Cancel", run: () => job.abort() } });
    try {
      while (bar.value < 1) bar.value = Math.max(bar.value, await engine.solve(need, job.signal));
      this.#need = null;
      notify(TOPIC, `${size} is solved: hints, reviews and the AI's moves are now exact.`);
      engine.tableMade.publish();
    } catch (error) {
      if (isAbort(error)) notify(TOPIC, "The solver has stopped. The AI panel can start it again.");
      else notify(TOPIC, sentence(error), { sticky: true });
    }
    this.#job = null;
    this.#drawButton();
  }
}

/** @param {Setup} setup */
const tableKey = (setup) => `${describeSize(setup)} ${setup.spawn}`;

/** @param {Offer} offer */
export function costOf({ seconds, bytes }) {
  const time =
    seconds < 90 ? counted(5 * Math.ceil(seconds / 5), "second") : counted(Math.round(seconds / 60), "minute");
  return `about ${time} and ${grouped(10 * Math.ceil(bytes / 1e7))} MB`;
}
