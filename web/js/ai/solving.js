// The offer to solve a board whose table is slow to make, and the work on it.

import { isAbort } from "../base/async.js";
import { make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, sentence } from "../base/words.js";
import { describeSize } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { dismiss, notify } from "../view/notices.js";

/** @import { TableNeed } from "../engine/engine.js" */
/** @import { Offer, Setup } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */

const TOPIC = "solving";

/** @param {HTMLElement} button @param {Parts} parts */
export function offerSolving(button, { session }) {
  /** For the board in play. @type {TableNeed | null} */
  let pending = null;
  /** A notice makes each offer once. After that, only the button does. @type {Set<string>} */
  const offered = new Set();
  /** @type {AbortController | null} */
  let job = null;

  button.onclick = () => (job ? job.abort() : pending && run(pending));
  session.changed.subscribe(({ cause }) => {
    const setup = pending?.position.setup;
    if (cause === "open" && setup && tableKey(setup) !== tableKey(session.game.setup)) withdraw();
  });
  engine.tableNeeded.subscribe((need) => {
    const { offer, position } = need;
    if (job) return;
    if (!offer) return withdraw();
    pending = need;
    drawButton();
    if (offered.has(tableKey(position.setup))) return;
    offered.add(tableKey(position.setup));
    const text = t("solve-offer", { size: describeSize(position.setup), cost: costOf(offer) });
    notify(TOPIC, text, { sticky: true, isMinor: true, action: { label: t("solve"), run: () => run(need) } });
  });

  function withdraw() {
    if (pending && !job) dismiss(TOPIC);
    pending = null;
    drawButton();
  }

  function drawButton() {
    button.hidden = !pending && !job;
    setText(button, job ? t("stop-solving") : t("solve-this-board"));
  }

  /** @param {TableNeed} need */
  async function run(need) {
    const { signal } = (job = new AbortController());
    const size = describeSize(need.position.setup);
    const bar = make("progress", { value: 0, ariaLabel: t("solving-size", { size }) });
    drawButton();
    notify(TOPIC, t("solving-size", { size }), {
      sticky: true,
      bar,
      action: { label: t("cancel"), run: () => job?.abort() },
    });
    try {
      while (bar.value < 1) bar.value = Math.max(bar.value, await engine.solve(need, signal));
      pending = null;
      notify(TOPIC, t("size-solved", { size }));
      engine.tableMade.publish();
    } catch (error) {
      if (isAbort(error)) notify(TOPIC, t("solver-stopped"));
      else notify(TOPIC, sentence(error), { sticky: true });
    }
    job = null;
    drawButton();
  }
}

/** @param {Setup} setup */
const tableKey = (setup) => `${describeSize(setup)} ${setup.spawn}`;

/** @param {Offer} offer */
export function costOf({ seconds, bytes }) {
  const time =
    seconds < 90 ? counted(5 * Math.ceil(seconds / 5), "second") : counted(Math.round(seconds / 60), "minute");
  return t("table-cost", { time, megabytes: 10 * Math.ceil(bytes / 1e7) });
}
