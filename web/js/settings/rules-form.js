// The part of the settings that starts a game with other rules.

import { setText } from "../base/dom.js";
import { sentence } from "../base/words.js";
import * as engine from "../engine/engine.js";
import { rulesOf } from "../game/link.js";
import { sideOptions } from "../view/controls.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Parts } from "../game/parts.js" */

/**
 * Returns a function that fills the form in from the game in play.
 * @param {Find} find @param {Parts} parts @param {() => void} onStart
 */
export function rulesForm(find, { session, library, settings }, onStart) {
  const [rows, columns] = [find("rows", HTMLSelectElement), find("columns", HTMLSelectElement)];
  const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
  const [spawn, goal, seed] = [input("spawn"), input("goal-tile"), input("seed")];
  for (const select of [rows, columns]) select.append(...sideOptions());

  find("rules").onsubmit = async (event) => {
    event.preventDefault();
    const given = (/** @type {HTMLInputElement} */ field) => field.value.trim() || undefined;
    const rules = {
      size: `${rows.value}x${columns.value}`,
      spawn: given(spawn),
      goal: given(goal)?.replaceAll(",", ""),
    };
    try {
      await engine.start({ ...rules, seed: given(seed) });
    } catch (error) {
      setText(find("rules-error"), sentence(error));
      find("advanced", HTMLDetailsElement).open = true;
      find("rules-error").scrollIntoView({ block: "nearest" });
      return;
    }
    settings.set({ rules, seed: seed.value.trim() });
    onStart();
    await library.newGame(rules);
  };

  return async () => {
    const { setup } = session.game;
    [rows.value, columns.value] = [String(setup.rows), String(setup.columns)];
    [spawn.value, goal.value, seed.value] = [setup.spawn, "", settings.values.seed];
    setText(find("rules-error"), "");
    // The usual goal is left blank, so that it follows a change of size.
    const usual = await engine.start({ ...rulesOf(setup), goal: undefined });
    if (usual.position.setup.goal !== setup.goal) goal.value ||= String(setup.goal);
  };
}
