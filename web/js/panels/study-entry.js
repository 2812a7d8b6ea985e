// The ways into the solver, the editor, Follow along, the review and the analysis board. Their own modules are fetched when one is taken.

import { t } from "../base/language.js";
import { canBeFollowed } from "../store/summary.js";
import { fetchedPart, fetchedScreen } from "../view/fetched.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { boardBrought } from "../view/transfer.js";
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
  const analysis = fetchedPart(
    () => import("../review/analysis-board.js"),
    ({ AnalysisBoard }) => new AnalysisBoard(dialog("analysis"), parts),
    "analysis",
  );
  const takeBoard = async (/** @type {string} */ text) => {
    if (!dialog("editor").open) await router.go("editor");
    (await solver())?.editor.take(text);
  };
  /** @param {Blob} file @param {{ label: string, run: () => unknown }} [otherUse] It is offered if there is no board. */
  const takePicture = async (file, otherUse) => (await solver())?.takePicture(file, otherUse);

  offerToFollowOn(parts);
  boardBrought.subscribe(takeBoard);

  /** @param {Screen} open @returns {Screen} */
  const onStillBoard = (open) => (visit) => {
    parts.autoplay.pause();
    dismiss("warning");
    dismiss("hint");
    return open(visit);
  };
  const inSolver = onStillBoard(fetchedScreen(solver));
  const screens = {
    solve: inSolver,
    editor: inSolver,
    follow: inSolver,
    review: onStillBoard(fetchedScreen(review)),
    analysis: onStillBoard(fetchedScreen(analysis)),
  };
  return { takeBoard, takePicture, screens };
}
