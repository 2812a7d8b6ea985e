// The buttons under the board, and the AI panel's move between its dock and its sheet.

import { oncePerFrame } from "../async.js";
import { byId, setText } from "../dom.js";
import { panel } from "./dialogs.js";

/** @import { Autoplay } from "../ai/autoplay.js" */
/** @import { Session } from "../game/session.js" */

/** As in css/page.css. */
const hasDock = matchMedia("(width >= 900px) and (height > 520px)");

/** @param {Session} session @param {Autoplay} autoplay */
export function setUpToolbar(session, autoplay) {
  byId("undo").onclick = byId("veil-undo").onclick = () => session.undo();
  byId("redo").onclick = () => session.redo();
  byId("quick-play").onclick = () => autoplay.toggle();

  const sheet = panel("ai-sheet");
  byId("open-ai").onclick = sheet.open;
  const placeAiPanel = () => {
    if (hasDock.matches) sheet.dialog.close();
    byId(hasDock.matches ? "dock" : "ai-sheet-body").append(byId("ai"));
  };
  hasDock.onchange = placeAiPanel;
  placeAiPanel();

  const draw = () => {
    const { state, redoable } = session.game;
    // Not `disabled`, which would throw the keyboard's focus away.
    byId("undo").ariaDisabled = String(state.moves === 0);
    byId("redo").ariaDisabled = String(redoable === 0);
    byId("quick-play").ariaDisabled = String(state.over);
    byId("quick-play").classList.toggle("running", autoplay.running);
    setText(byId("quick-play-label"), autoplay.running ? "Stop" : "Auto");
  };
  const redraw = oncePerFrame(draw);
  session.changed.subscribe(redraw);
  autoplay.changed.subscribe(redraw);
  draw();
}
