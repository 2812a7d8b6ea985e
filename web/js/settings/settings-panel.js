// The settings panel.

import { settingField, titleOf } from "../ai/setting-field.js";
import { button, make, setText } from "../base/dom.js";
import { LANGUAGES, t } from "../base/language.js";
import { counted } from "../base/words.js";
import { sampleSenses } from "../view/cheers.js";
import { bindSetting } from "../view/controls.js";
import { Panel } from "../view/dialogs.js";
import { notify } from "../view/notices.js";
import { setUpPictureSection } from "./picture-section.js";
import { rulesForm } from "./rules-form.js";
import { setUpThemeSection } from "./theme-section.js";

/** @import { Player, PlayerSetting } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Roster } from "../game/roster.js" */
/** @import { Pictures } from "../look/pictures.js" */
/** @import { Themes } from "../look/themes.js" */
/** @import { Screen } from "../view/router.js" */

/** @param {Roster} roster @param {Player} player */
function playerSettings(roster, player) {
  const fields = make("div");
  const draw = () => fields.replaceChildren(...player.settings.map((setting) => settingField(roster, player, setting)));
  /** @type {[PlayerSetting, number][]} */
  const defaults = player.settings.map((setting) => [setting, setting.default]);
  const reset = button(t("reset-player", { player: titleOf(player) }), () => [roster.choose(player, defaults), draw()]);
  draw();
  return make("details", {}, make("summary", {}, titleOf(player)), fields, reset);
}

/** @param {HTMLDialogElement} dialog @param {Parts} parts @param {Themes} themes @param {Pictures} pictures @returns {Screen} */
export function settingsPanel(dialog, parts, themes, pictures) {
  const { settings, roster } = parts;
  const panel = new Panel(dialog);
  const { find } = panel;
  const fillInRules = rulesForm(find, parts, () => panel.close());
  bindSetting(find("tempo"), settings, "tempo");
  bindSetting(find("picture-fit"), settings, "pictureFit");
  bindSetting(find("picture-numbers"), settings, "pictureNumbers");
  const languages = Object.entries(LANGUAGES).map(([lang, name]) => make("option", { lang, value: lang }, name));
  find("language").append(new Option(t("automatic"), ""), ...languages);
  bindSetting(find("language"), settings, "language");
  // Where nothing can be stored, a reload would lose the game and the choice too.
  find("language").addEventListener("change", async () => {
    await parts.saver.settled();
    if (settings.isStored && parts.saver.unsaved.size === 0) location.reload();
    else notify("language", t("language-not-stored"));
  });
  bindSetting(find("show-timer"), settings, "timer");
  bindSetting(find("sound"), settings, "sound");
  bindSetting(find("vibration"), settings, "vibration");
  settings.watch(
    ["sound", "vibration"],
    (changes) => dialog.open && (changes.sound || changes.vibration) && sampleSenses(settings),
  );
  // Desktop browsers have the function too, and nothing to shake.
  find("vibration-field").hidden = !("vibrate" in navigator) || navigator.maxTouchPoints === 0;
  setUpThemeSection(find, themes, settings);
  setUpPictureSection(find, pictures);

  const drawPlayers = async () => {
    const { players, threads, instructions } = await roster.description();
    setText(find("machine"), t("machine", { threads: counted(threads, "thread"), instructions }));
    const tunable = players.filter(({ settings }) => settings.length > 0);
    find("player-settings").replaceChildren(...tunable.map((player) => playerSettings(roster, player)));
  };
  return (visit) => {
    panel.show(visit);
    void fillInRules();
    void drawPlayers();
  };
}
