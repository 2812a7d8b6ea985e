// The ways into the solver, the editor, Follow along and the review. Their own modules are fetched when one is taken.

import { t } from "../base/language.js";
import { identify } from "../engine/engine.js";
import { linkedGame } from "../game/link.js";
import { FIELDS } from "../input/keyboard.js";
import { canBeFollowed } from "../store/summary.js";
import { fetchedPart, fetchedScreen } from "../view/fetched.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { boardBrought, MAX_BOARD_LENGTH, pasteGame } from "../view/transfer.js";
import { practiceAfterReview } from "./practice-entry.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Screen } from "../view/router.js" */

/** @param {Parts} parts */
function offerToFollowOn({ session, settings }) {
  const offer = () => {
    const { game } = session;
    const isWaiting = game.marks.isFollowed && canBeFollowed(game) && !game.state.over && !settings.values.followed;
    if (!isWaiting) return dismiss("followed");
    const action = { label: t("follow-on"), run: () => router.go("follow") };
    notify("followed", t("followed-notice"), { sticky: true, isMinor: true, action });
  };
  session.changed.subscribe(({ cause }) => cause === "open" && offer());
  settings.watch(["followed"], offer);
  offer();
}

/** @param {Find} find @param {Parts} parts @param {() => unknown} hint */
export function studyEntry(find, parts, hint) {
  const dialog = (/** @type {string} */ id) => find(id, HTMLDialogElement);
  const solver = fetchedPart(
    () => import("../solver/solver.js"),
    ({ Solver }) => new Solver(dialog("editor"), dialog("follower"), parts, hint),
    "solver",
  );
  const review = fetchedPart(
    () => import("../review/review-panel.js"),
    ({ ReviewPanel }) => new ReviewPanel(dialog("review"), parts, practiceAfterReview),
    "review",
  );
  const takeBoard = async (/** @type {string} */ text) => {
    if (!dialog("editor").open) await router.go("editor");
    (await solver())?.editor.take(text);
  };
  /** @param {Blob} file @param {{ label: string, run: () => unknown }} [otherUse] It is offered if there is no board. */
  const takePicture = async (file, otherUse) => (await solver())?.takePicture(file, otherUse);

  offerToFollowOn(parts);
  boardBrought.subscribe(takeBoard);
  addEventListener("paste", async (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const picture = [...(event.clipboardData?.files ?? [])].find(({ type }) => type.startsWith("image/"));
    // A spreadsheet's cells come with a picture of themselves.
    if (picture && !/[\t\n]/.test(text.trim()) && !document.querySelector("dialog[open]:not(#editor, #follower)")) {
      event.preventDefault();
      return takePicture(picture);
    }
    const field = event.target instanceof HTMLElement && event.target.matches(FIELDS) ? event.target.id : null;
    const isElsewhere = field
      ? field !== "editor-text"
      : !dialog("editor").open && document.querySelector("dialog[open]");
    if (!text || field === "" || isElsewhere) return;
    const isNoBoard = text.length > MAX_BOARD_LENGTH || linkedGame(text);
    if (isNoBoard) event.preventDefault();
    const typed = find("editor-text", HTMLTextAreaElement).value;
    if (isNoBoard || (await identify(text)) === "game") {
      if (field) await takeBoard(typed);
      void router.go();
      void pasteGame(parts, text);
    } else if (field === null) {
      await takeBoard(text);
    }
  });

  /** @param {Screen} open @returns {Screen} */
  const onStillBoard = (open) => (visit) => {
    parts.autoplay.pause();
    dismiss("warning");
    dismiss("hint");
    return open(visit);
  };
  const inSolver = onStillBoard(fetchedScreen(solver));
  const screens = { solve: inSolver, editor: inSolver, follow: inSolver, review: onStillBoard(fetchedScreen(review)) };
  return { takePicture, screens };
}
