// The buttons under the board.

import { oncePerFrame } from "../async.js";
import { byId, setText } from "../dom.js";
import { dockedPanel } from "./dialogs.js";

/** @import { Autoplay } from "../ai/autoplay.js" */
/** @import { Session } from "../game/session.js" */

/** As in css/page.css. */
const hasDock = matchMedia("(width >= 900px) and (height > 520px)");

/** @param {Session} session @param {Autoplay} autoplay */
export function setUpToolbar(session, autoplay) {
  byId("undo").onclick = byId("veil-undo").onclick = () => session.undo();
  byId("redo").onclick = () => session.redo();
  byId("quick-play").onclick = () => autoplay.toggle();

  byId("open-ai").onclick = dockedPanel("ai", "dock", hasDock).open;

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
