// The part of the settings that chooses, edits, imports and exports themes.

import { messageOf } from "../async.js";
import { byId } from "../dom.js";
import { chooseFilesWith, readText } from "../files.js";
import { checkTheme } from "../look/theme.js";
import { download } from "../system.js";
import { notify } from "../view/notices.js";
import { themeEditor } from "./theme-editor.js";

/** @import { Themes } from "../look/themes.js" */
/** @import { Settings } from "../store/settings.js" */

const MAX_THEME_BYTES = 64 << 10;

/** @param {Themes} themes @param {File} file */
export async function importTheme(themes, file) {
  try {
    if (file.size > MAX_THEME_BYTES) throw new Error("a theme is at most 64 KiB");
    themes.add(checkTheme(JSON.parse(await readText(file))));
    notify("theme", `The theme “${themes.current.name}” is now in use.`);
  } catch (error) {
    const cause = error instanceof SyntaxError ? `it is not valid JSON (${error.message})` : messageOf(error);
    notify("theme", `${file.name} was not imported: ${cause}.`, { sticky: true });
  }
}

/** @param {Themes} themes @param {Settings} settings */
export function setUpThemeSection(themes, settings) {
  const select = byId("theme", HTMLSelectElement);
  const draw = () => {
    const { all } = themes;
    select.replaceChildren(new Option("Automatic", ""), ...[...all].map(([id, { name }]) => new Option(name, id)));
    select.value = all.has(settings.values.theme) ? settings.values.theme : "";
    byId("delete-theme").hidden = !themes.isCustom;
  };
  settings.changed.subscribe((changes) => ("theme" in changes || "customThemes" in changes) && draw());
  draw();

  select.onchange = () => settings.set({ theme: select.value });
  byId("edit-theme").onclick = themeEditor(themes);
  chooseFilesWith(byId("import-theme"), { accept: ".json,application/json" }, ([file]) => importTheme(themes, file));
  byId("export-theme").onclick = () => {
    const theme = themes.current;
    download(
      `${theme.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.theme.json`,
      `${JSON.stringify(theme, null, 2)}\n`,
    ).catch((error) => notify("file", `The theme was not exported: ${messageOf(error)}.`, { sticky: true }));
  };
  byId("delete-theme").onclick = () => {
    const theme = themes.current;
    select.focus();
    themes.remove(theme.name);
    notify("theme", `“${theme.name}” was deleted.`, {
      sticky: true,
      action: { label: "Restore", run: () => themes.add(theme) },
    });
  };
}
