// A form field for one of a player's settings, made from the engine's description of it.

import { field, make } from "../base/dom.js";
import { capitalised, named, t } from "../base/language.js";

/** @import { Player, PlayerSetting } from "../engine/protocol.js" */
/** @import { Roster } from "../game/roster.js" */

let fieldsMade = 0;

/** @param {Player} player */
export const titleOf = ({ name, title }) => named(`player-${name}`, title);

/** @param {Roster} roster @param {Player} player @param {PlayerSetting} setting */
export function settingField(roster, player, setting) {
  const id = `player-setting-${fieldsMade++}`;
  const about = named(`help-${player.name}-${setting.name}`, setting.help);
  const input = make("input", {
    id,
    type: "number",
    required: true,
    min: String(setting.min),
    max: String(setting.max),
    step: setting.whole ? "1" : "any",
    value: String(roster.valueOf(player, setting)),
  });
  const help = make("small", { id: `${id}-help`, ariaLive: "polite" }, about);
  input.setAttribute("aria-describedby", help.id);
  input.onchange = () => {
    const kind = setting.whole ? t("a-whole-number") : t("a-number");
    const isValid = input.checkValidity();
    input.ariaInvalid = String(!isValid);
    help.textContent = isValid
      ? about
      : t("setting-range", { kind, min: setting.min, max: setting.max, value: roster.valueOf(player, setting) });
    if (isValid) roster.choose(player, [[setting, input.valueAsNumber]]);
  };
  return field(named(`setting-${setting.name}`, capitalised(setting.name.replaceAll("-", " "))), input, help);
}
