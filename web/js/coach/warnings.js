// Coach mode: each move is judged behind the player's back, and a bad one can be taken back.

import { t } from "../base/language.js";
import { counted, paragraph } from "../base/words.js";
import * as engine from "../engine/engine.js";
import { dismiss, notify } from "../view/notices.js";

/** @import { State } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */

/** @typedef {{ movesBefore: number, text: string }} Warning */

/** @param {Parts} parts */
export function warnOfBadMoves({ session, settings, level, consent }) {
  /** Ends whenever the moves made so far may no longer stand. */
  let line = new AbortController();
  let queue = Promise.resolve();
  /** The bad moves that still stand, in order. Taking back the last one brings up the one before. @type {Warning[]} */
  let warnings = [];

  const show = () => {
    const last = warnings.at(-1);
    if (!last) return dismiss("warning");
    const earlier =
      warnings.length > 1 && t("earlier-warnings", { warnings: counted(warnings.length - 1, "more-warning") });
    notify("warning", paragraph([last.text, earlier]), {
      sticky: true,
      action: { label: t("take-it-back"), run: () => session.undoTo(last.movesBefore) },
      onDismiss: () => (warnings = []),
    });
  };

  /** @param {State} before @param {AbortSignal} signal */
  const check = async (before, signal) => {
    if (signal.aborted) return;
    const { setup, steps } = session.game;
    const step = steps.slice(before.moves, before.moves + 1);
    const { verdicts } = await engine.review(
      { setup, state: before },
      await level.on(before.cells),
      { steps: step, tally: null, thorough: true },
      signal,
    );
    const fault = verdicts[0]?.fault;
    if (!fault?.isWarning) return;
    const text = t("labelled", {
      label: fault.finding.heading,
      text: paragraph([fault.finding.lines[0], fault.reason.text]),
    });
    session.noteHelp();
    warnings.push({ movesBefore: before.moves, text });
    show();
  };

  const isOn = () => settings.values.warnings && consent.allows(() => {}, "warnings");
  isOn();
  settings.watch(["warnings"], isOn);
  session.changed.subscribe(({ cause, before }) => {
    if (isOn() && cause === "move") {
      const { signal } = line;
      queue = queue
        .then(() => check(before, signal))
        .catch((error) => void (signal.aborted || session.failed.publish(error)));
    } else {
      line.abort();
      line = new AbortController();
      warnings = cause === "undo" ? warnings.filter(({ movesBefore }) => movesBefore < session.game.state.moves) : [];
      show();
    }
  });
}
