// The buttons under the board.

import { oncePerFrame } from "../base/async.js";
import { finderIn, setText } from "../base/dom.js";

/** @import { Autoplay } from "../game/autoplay.js" */
/** @import { Session } from "../game/session.js" */

/** @param {HTMLElement} root @param {Session} session @param {Autoplay} autoplay */
export function setUpToolbar(root, session, autoplay) {
  const find = finderIn(root);
  find("undo").onclick = () => session.undo();
  find("redo").onclick = () => session.redo();
  find("quick-play").onclick = () => autoplay.toggle();

  const draw = () => {
    const { state, redoable } = session.game;
    // Not `disabled`, which would throw the keyboard's focus away.
    find("undo").ariaDisabled = String(state.moves === 0);
    find("redo").ariaDisabled = String(redoable === 0);
    find("quick-play").ariaDisabled = String(state.over);
    find("quick-play").classList.toggle("running", autoplay.running);
    setText(find("quick-play-label"), autoplay.running ? "Stop" : "Auto");
  };
  const redraw = oncePerFrame(draw);
  session.changed.subscribe(redraw);
  autoplay.changed.subscribe(redraw);
  draw();
}
