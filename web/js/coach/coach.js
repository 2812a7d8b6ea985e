// Puts the coach together: hints, warnings, the editor, following along and review.

import { counted } from "../base/words.js";
import { identify } from "../engine/engine.js";
import { linkedGame } from "../game/link.js";
import { FIELDS } from "../input/keyboard.js";
import { bindSetting } from "../view/controls.js";
import { DockedPanel } from "../view/dialogs.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { Editor, MAX_TEXT_LENGTH } from "./editor.js";
import { Follower } from "./follower.js";
import { Hints } from "./hints.js";
import { CoachLevel } from "./level.js";
import { ReviewPanel } from "./review-panel.js";
import { warnOfBadMoves } from "./warnings.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Autoplay } from "../game/autoplay.js" */
/** @import { Library } from "../game/library.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { Screen } from "../view/router.js" */
/** @import { Transfer } from "../view/transfer.js" */
/** @import { HintViews } from "./hints.js" */
/** @import { AfterReview } from "./review-panel.js" */

/** As in css/coach.css. */
const HAS_DOCK = "(width >= 1220px) and (height > 520px)";

/**
 * @param {Find} find @param {Omit<HintViews, "sheet">} views
 * @param {{ session: Session, library: Library, transfer: Transfer, settings: Settings, autoplay: Autoplay }} parts
 * @param {AfterReview} afterReview
 */
export function setUpCoach(find, views, { session, library, transfer, settings, autoplay }, afterReview) {
  const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);
  const selects = ["coach-level", "settings-level", "review-level"].map((id) => find(id, HTMLSelectElement));
  const level = new CoachLevel(selects, session, library, settings);
  const sheet = new DockedPanel(dialog("coach-sheet"), find("coach"), HAS_DOCK);
  const hints = new Hints({ ...views, sheet }, session, level);
  const hint = () => {
    autoplay.pause();
    void hints.ask();
  };
  const review = new ReviewPanel(dialog("review"), session, library, level, afterReview);
  const follower = new Follower(dialog("follower"), session, settings);
  const editor = new Editor(dialog("editor"), session, library, { hint, autoplay: () => autoplay.play() });
  for (const id of ["coach-warnings", "settings-warnings"]) bindSetting(find(id), settings, "warnings");
  warnOfBadMoves(session, settings, level);

  find("hint").onclick = hint;
  transfer.imported.subscribe(({ game, isNew }) => {
    if (game.state.moves === 0) return;
    const action = { label: "Review", run: () => router.enter("review", game.id) };
    const facts = `${counted(game.state.moves, "move")}, ${counted(game.state.score, "point")}`;
    notify("imported", `${isNew ? "Imported" : "Already in My games"}: ${facts}.`, { action });
  });

  addEventListener("paste", async (event) => {
    const text = event.clipboardData?.getData("text");
    const field = event.target instanceof HTMLElement && event.target.matches(FIELDS) ? event.target.id : null;
    const isElsewhere = field ? field !== "editor-text" : !editor.dialog.open && document.querySelector("dialog[open]");
    if (!text || field === "" || isElsewhere) return;
    const isNoBoard = text.length > MAX_TEXT_LENGTH || linkedGame(text);
    if (isNoBoard) event.preventDefault();
    const typed = find("editor-text", HTMLTextAreaElement).value;
    if (isNoBoard || (await identify(text)) === "game") {
      if (field) editor.take(typed);
      void router.go();
      void transfer.paste(text);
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
  return { hint, level, screens };
}
