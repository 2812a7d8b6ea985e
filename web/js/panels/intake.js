// Finds the place for whatever is pasted or dropped on the page.

import { onFilesDropped, readText } from "../base/files.js";
import { t } from "../base/language.js";
import { identify } from "../engine/engine.js";
import { linkedGame } from "../game/link.js";
import { FIELDS } from "../input/keyboard.js";
import { isPictureName } from "../look/picture-files.js";
import { withModule } from "../view/fetched.js";
import { notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { importGame, MAX_BOARD_LENGTH, pasteGame } from "../view/transfer.js";

/** @import { Parts } from "../game/parts.js" */
/** @import { Pictures } from "../look/pictures.js" */
/** @import { Themes } from "../look/themes.js" */
/** @import { studyEntry } from "./study-entry.js" */

/** @typedef {ReturnType<typeof studyEntry>} Study */

/** The solver would close any other screen, with what is being done there. */
const isSolverWelcome = () => !document.querySelector("dialog[open]:not(#editor, #follower, #more)");

/** @param {File} file */
const isPicture = ({ name, type }) => isPictureName(name) || type.startsWith("image/");

/** @param {Parts} parts @param {Study} study */
export function takePastes(parts, { takeBoard, takePicture }) {
  addEventListener("paste", async (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    const picture = [...(event.clipboardData?.files ?? [])].find(isPicture);
    // A spreadsheet's cells come with a picture of themselves.
    if (picture && !/[\t\n]/.test(text.trim()) && isSolverWelcome()) {
      event.preventDefault();
      return takePicture(picture);
    }
    const field = event.target instanceof HTMLElement && event.target.matches(FIELDS) ? event.target : null;
    const isElsewhere = field
      ? field.id !== "editor-text"
      : document.querySelector("dialog[open]") && !document.querySelector("#editor[open]");
    if (!text || isElsewhere) return;
    const isNoBoard = text.length > MAX_BOARD_LENGTH || linkedGame(text);
    if (isNoBoard) event.preventDefault();
    const typed = field instanceof HTMLTextAreaElement ? field.value : null;
    if (isNoBoard || (await identify(text)) === "game") {
      if (typed !== null) await takeBoard(typed);
      void router.go();
      void pasteGame(parts, text);
    } else if (!field) {
      await takeBoard(text);
    }
  });
}

/** @param {Parts & { themes: Themes, pictures: Pictures }} parts @param {Study} study @param {(backup: File) => unknown} restore */
export function takeDrops(parts, { takePicture }, restore) {
  onFilesDropped(async (files, hasFolder) => {
    const [file] = files;
    const isAlone = file && !hasFolder && files.length === 1;
    if (isAlone && !isPicture(file)) {
      const content = await identify(await readText(file.slice(0, 32 << 10)).catch(() => ""));
      if (content === "backup") return restore(file);
      return content === "theme"
        ? withModule(
            () => import("../settings/theme-section.js"),
            ({ importTheme }) => importTheme(parts.themes, file),
          )
        : importGame(parts, file);
    }
    const add = () => parts.pictures.add(files, hasFolder);
    if (router.visits().at(-1)?.name === "settings") return add();
    const action = { label: t("use-on-the-tiles"), run: () => router.go("settings").then(add) };
    if (isAlone && isSolverWelcome()) return takePicture(file, action);
    notify("pictures", t("pictures-go-into-settings"), { action });
  });
}
