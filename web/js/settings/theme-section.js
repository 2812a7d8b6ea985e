// The part of the settings that chooses, edits, imports and exports themes.

import { make, setVariables } from "../base/dom.js";
import { chooseFilesWith } from "../base/files.js";
import { named, t } from "../base/language.js";
import { messageOf } from "../base/words.js";
import { readTheme } from "../engine/engine.js";
import { MAX_THEME_BYTES } from "../look/theme.js";
import { download } from "../system.js";
import { onVanishingClick } from "../view/controls.js";
import { dismiss, notify } from "../view/notices.js";
import { removedList } from "./removed-list.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Theme } from "../look/theme.js" */
/** @import { RemovedTheme, Themes } from "../look/themes.js" */
/** @import { Settings } from "../store/settings.js" */

/** @param {Themes} themes @param {File} file */
export async function importTheme(themes, file) {
  try {
    if (file.size > MAX_THEME_BYTES) throw new Error(t("theme-too-large"));
    themes.use(/** @type {Theme} */ (await readTheme(file)));
    notify("theme", t("theme-in-use", { name: themes.current.name }));
  } catch (error) {
    notify("theme", t("not-imported", { file: file.name, cause: messageOf(error) }), { sticky: true });
  }
}

/** @param {Find} find @param {Themes} themes @param {Settings} settings */
export function setUpThemeSection(find, themes, settings) {
  const select = find("theme", HTMLSelectElement);
  const drawRemoved = removedList(find("removed-themes"), "themes", {
    heir: select,
    erase() {
      dismiss("theme");
      themes.eraseRemoved();
    },
  });
  /** @param {RemovedTheme} removed */
  const removedItem = ({ theme, cause }) => {
    const sample = make("span", { className: "theme-sample" });
    const { page, board } = theme.colors;
    setVariables(sample, { page, board, tile: theme.tiles[2]?.background ?? board });
    const restore = () => {
      dismiss("theme");
      themes.add(theme);
    };
    const causes = { deleted: t("deleted"), replaced: t("before-an-edit"), unsaved: t("never-saved") };
    return { sample, name: theme.name, detail: causes[cause] ?? "", restore };
  };
  const draw = () => {
    const { all } = themes;
    select.replaceChildren(
      new Option(t("automatic"), ""),
      ...[...all].map(([id, { name }]) => new Option(named(`theme-${id}`, name), id)),
    );
    select.value = all.has(settings.values.theme) ? settings.values.theme : "";
    find("delete-theme").hidden = !themes.isCustom;
    drawRemoved(themes.removed.map(removedItem));
  };
  settings.watch(["theme", "customThemes", "removedThemes"], draw);
  draw();

  select.onchange = () => settings.set({ theme: select.value });
  chooseFilesWith(find("import-theme"), { accept: ".json,application/json" }, ([file]) => importTheme(themes, file));
  find("export-theme").onclick = () => {
    const theme = themes.current;
    download(
      `${theme.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.theme.json`,
      `${JSON.stringify(theme, null, 2)}\n`,
    ).catch((error) => notify("file", t("theme-not-exported", { cause: messageOf(error) }), { sticky: true }));
  };
  onVanishingClick(find("delete-theme"), select, () => {
    const theme = themes.current;
    themes.remove(theme);
    notify("theme", t("theme-deleted", { name: theme.name }), {
      action: { label: t("restore"), run: () => themes.add(theme) },
    });
  });
}
