// The menu behind the toolbar's last button. A screen that it opens takes its place, so that Back leads to the board.

import { Panel } from "../view/dialogs.js";
import * as router from "../view/router.js";

/** @import { Parts } from "../game/parts.js" */

/** @param {HTMLDialogElement} dialog @param {Parts} parts @returns {router.Screen} */
export function menuPanel(dialog, { session }) {
  const panel = new Panel(dialog);
  const redo = panel.find("redo");
  for (const button of dialog.querySelectorAll("[data-goes]"))
    button.addEventListener("click", () => router.go(button.getAttribute("data-goes") ?? ""));
  redo.onclick = () => session.redo();
  const draw = () => (redo.ariaDisabled = String(session.game.redoable === 0));
  session.changed.subscribe(draw);
  draw();
  return (visit) => panel.show(visit);
}
