// Coach mode: each move is judged behind the player's back, and a bad one can be taken back.

import { byId, grouped } from "../dom.js";
import * as engine from "../engine/engine.js";
import { dismiss, notify } from "../view/notices.js";
import { describeMove } from "./words.js";

/** @import { State } from "../engine/protocol.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */

/** @param {Session} session @param {Settings} settings */
export function warnOfBadMoves(session, settings) {
  const boxes = ["coach-warnings", "settings-warnings"].map((id) => byId(id, HTMLInputElement));
  const draw = () => boxes.forEach((box) => (box.checked = settings.values.warnings));
  for (const box of boxes) box.onchange = () => settings.set({ warnings: box.checked });
  settings.changed.subscribe(draw);
  draw();

  /** Ends whenever the moves made so far may no longer stand. */
  let line = new AbortController();
  let queue = Promise.resolve();

  /** @param {State} before @param {AbortSignal} signal */
  const check = async (before, signal) => {
    if (signal.aborted) return;
    const { setup, steps } = session.game;
    const step = steps.slice(before.moves, before.moves + 1);
    const [verdict] = (await engine.review({ setup, state: before }, step, [0, 0], signal)).verdicts;
    if (!verdict?.mistake || verdict.mistake.label === "inaccuracy") return;
    session.noteHelp();
    const action = { label: "Take it back", run: () => session.undoTo(before.moves) };
    notify("warning", `Move ${grouped(before.moves + 1)}: ${describeMove(verdict)}`, { action, sticky: true });
  };

  session.changed.subscribe(({ cause, before }) => {
    if (cause === "move" && settings.values.warnings) {
      const { signal } = line;
      queue = queue
        .then(() => check(before, signal))
        .catch((error) => void (signal.aborted || session.failed.publish(error)));
    } else {
      line.abort();
      line = new AbortController();
      dismiss("warning");
    }
  });
}
