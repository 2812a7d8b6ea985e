// Puts the coach together: hints, warnings, the editor, following along and review.

import { make } from "../base/dom.js";
import { capitalised } from "../base/words.js";
import { identify } from "../engine/engine.js";
import { linkedGame } from "../game/link.js";
import { FIELDS } from "../input/keyboard.js";
import { bindSetting } from "../view/controls.js";
import { DockedPanel } from "../view/dialogs.js";
import { dismiss } from "../view/notices.js";
import * as router from "../view/router.js";
import { boardBrought, MAX_BOARD_LENGTH, pasteGame } from "../view/transfer.js";
import { Editor } from "./editor.js";
import { Follower } from "./follower.js";
import { setUpHints } from "./hints.js";
import { ReviewPanel } from "./review-panel.js";
import { warnOfBadMoves } from "./warnings.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Screen } from "../view/router.js" */
/** @import { HintViews } from "./hints.js" */
/** @import { AfterReview } from "./review-panel.js" */

const HAS_DOCK = "(width >= 1220px) and (height > 520px)";

/** @param {Find} find @param {HintViews} views @param {Parts} parts @param {AfterReview} afterReview */
export function setUpCoach(find, views, parts, afterReview) {
  const { settings, autoplay, level } = parts;
  const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);
  const sheet = new DockedPanel(find("coach"), "coach-sheet", HAS_DOCK);
  const hint = setUpHints(sheet, views, parts);
  const review = new ReviewPanel(dialog("review"), parts, afterReview);
  const follower = new Follower(dialog("follower"), parts);
  const editor = new Editor(dialog("editor"), parts, hint);
  const selects = ["coach-level", "settings-level", "review-level"].map((id) => find(id));
  void level.all.then((levels) => {
    for (const select of selects) {
      const options = levels.map(({ name, summary }) =>
        make("option", { value: name, title: summary }, capitalised(name)),
      );
      select.append(new Option("Automatic", ""), ...options);
      bindSetting(select, settings, "level");
    }
  });
  for (const id of ["coach-warnings", "settings-warnings"]) bindSetting(find(id), settings, "warnings");
  warnOfBadMoves(parts);
  find("hint").onclick = hint;

  boardBrought.subscribe((text) => router.go("editor").then(() => editor.take(text)));
  addEventListener("paste", async (event) => {
    const text = event.clipboardData?.getData("text");
    const field = event.target instanceof HTMLElement && event.target.matches(FIELDS) ? event.target.id : null;
    const isElsewhere = field ? field !== "editor-text" : !editor.dialog.open && document.querySelector("dialog[open]");
    if (!text || field === "" || isElsewhere) return;
    const isNoBoard = text.length > MAX_BOARD_LENGTH || linkedGame(text);
    if (isNoBoard) event.preventDefault();
    const typed = find("editor-text", HTMLTextAreaElement).value;
    if (isNoBoard || (await identify(text)) === "game") {
      if (field) editor.take(typed);
      void router.go();
      void pasteGame(parts, text);
    } else if (field === null) {
      await router.enter("editor");
      editor.take(text);
    }
  });

  /** @param {{ open: Screen }} panel @returns {Screen} */
  const onStillBoard = (panel) => (visit) => {
    autoplay.pause();
    dismiss("warning");
    dismiss("hint");
    return panel.open(visit);
  };
  const screens = {
    coach: sheet.open,
    editor: onStillBoard(editor),
    review: onStillBoard(review),
    follow: onStillBoard(follower),
  };
  return { hint, screens };
}
