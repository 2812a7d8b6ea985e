// Puts the coach together: hints and warnings.

import { make } from "../base/dom.js";
import { capitalised, named, t } from "../base/language.js";
import { bindSetting } from "../view/controls.js";
import { DockedPanel } from "../view/dialogs.js";
import { dismiss } from "../view/notices.js";
import { setUpHints } from "./hints.js";
import { warnOfBadMoves } from "./warnings.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Screen } from "../view/router.js" */
/** @import { HintViews } from "./hints.js" */

const HAS_DOCK = "(width >= 1220px) and (height > 520px)";

/** @param {Find} find @param {HintViews} views @param {Parts} parts */
export function setUpCoach(find, views, parts) {
  const { settings, level } = parts;
  const sheet = new DockedPanel(find("coach"), "coach-sheet", HAS_DOCK, settings, "coachDock");
  const hint = setUpHints(sheet, views, parts);
  const selects = ["coach-level", "settings-level", "review-level"].map((id) => find(id));
  void level.all.then((levels) => {
    for (const select of selects) {
      const options = levels.map(({ name, summary }) =>
        make(
          "option",
          { value: name, title: named(`summary-${name}`, summary) },
          named(`level-${name}`, capitalised(name)),
        ),
      );
      select.append(new Option(t("automatic"), ""), ...options);
      bindSetting(select, settings, "level");
    }
  });
  for (const id of ["coach-warnings", "settings-warnings"]) bindSetting(find(id), settings, "warnings");
  warnOfBadMoves(parts);
  find("hint").onclick = find("coach-hint").onclick = hint;
  /** @type {Screen} */
  const open = (visit) => [dismiss("hint"), sheet.open(visit)];
  return { hint, open };
}
