// Edits a copy of the theme in force. The whole page previews it.

import { whenPageMayEnd } from "../base/async.js";
import { make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
import { listed, paragraph } from "../base/words.js";
import { COLOR_NAMES, isFaint, MAX_NAME_LENGTH } from "../look/theme.js";
import { isSameTheme } from "../look/themes.js";
import { Panel } from "../view/dialogs.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { makeFace } from "../view/tile.js";

/** @import { ColorName, Theme } from "../look/theme.js" */
/** @import { Themes } from "../look/themes.js" */
/** @import { Screen } from "../view/router.js" */

/** @typedef {{ original: Theme, draft: Theme, isCustom: boolean }} Work */

/** @param {Themes} themes @returns {Work} */
function newWork({ current, isCustom }) {
  const original = isCustom ? current : { ...current, name: t("my-theme", { name: current.name }) };
  return { original, draft: structuredClone(original), isCustom };
}

/** What is too faint in it. @param {Theme} theme */
const faults = ({ colors, tiles }) => ({
  replaced: [
    isFaint(colors.text, colors.page) && t("faint-text"),
    isFaint(colors.buttonText, colors.button) && t("faint-button-text"),
  ],
  hard: [
    isFaint(colors.score, colors.board) && t("faint-score"),
    ...Object.entries(tiles).map(([value, tile]) => isFaint(tile.text, tile.background) && value),
  ],
});

/** Classic has the original game's pale numbers, which are not the player's doing. @param {Theme} draft @param {Theme} original */
function warning(draft, original) {
  const [{ replaced, hard }, known] = [faults(draft), faults(original).hard];
  const [faint, newlyHard] = [listed(replaced), listed(hard.filter((name) => !known.includes(name)))];
  return paragraph([faint && t("too-faint", { parts: faint }), newlyHard && t("hard-to-read", { parts: newlyHard })]);
}

/** @param {HTMLDialogElement} dialog @param {Themes} themes @returns {Screen} */
export function themeEditor(dialog, themes) {
  const panel = new Panel(dialog);
  const { find } = panel;
  const name = find("theme-name", HTMLInputElement);
  name.maxLength = MAX_NAME_LENGTH;
  /** Null once it is saved or closed. @type {Work | null} */
  let editing = null;

  /** Returns the work, if there was any to keep. */
  const keepUnsaved = () => {
    if (!editing || isSameTheme(editing.draft, editing.original)) return null;
    themes.keepUnsaved(structuredClone(editing.draft));
    return editing;
  };
  whenPageMayEnd(keepUnsaved);
  find("theme-cancel").onclick = () => panel.close();
  const onClose = () => {
    const work = keepUnsaved();
    editing = null;
    document.documentElement.classList.remove("editing-theme");
    themes.preview(null);
    if (!work) return;
    const run = () => {
      editing = work;
      void router.enter("theme");
    };
    notify("theme", t("draft-kept"), { action: { label: t("keep-editing"), run } });
  };

  return (visit) => {
    const { original, draft, isCustom } = (editing ??= newWork(themes));
    const preview = () => {
      setText(find("theme-warning"), warning(draft, original));
      themes.preview(draft);
    };
    /** @template {string} Key @param {Record<Key, string>} owner @param {Key} key @param {string} ariaLabel */
    const picker = (owner, key, ariaLabel) => {
      const input = make("input", { type: "color", value: owner[key], ariaLabel });
      input.oninput = () => {
        owner[key] = input.value;
        preview();
      };
      return input;
    };

    name.value = draft.name;
    name.oninput = () => (draft.name = name.value.trim() || original.name);
    const pageColor = (/** @type {ColorName} */ key) =>
      make("label", { className: "row" }, picker(draft.colors, key, t(`colour-${key}`)), t(`colour-${key}`));
    find("theme-colors").replaceChildren(...COLOR_NAMES.map(pageColor));
    find("theme-tiles").replaceChildren(
      ...Object.entries(draft.tiles).map(([value, tile]) =>
        make(
          "div",
          {},
          makeFace(Math.log2(Number(value))),
          picker(tile, "background", t("tile-colour", { tile: value })),
          picker(tile, "text", t("number-colour", { tile: value })),
        ),
      ),
    );
    find("theme-form").onsubmit = (event) => {
      event.preventDefault();
      themes.add(draft, { replace: isCustom && draft.name === original.name });
      editing = null;
      panel.close();
    };
    dismiss("theme");
    document.documentElement.classList.add("editing-theme");
    preview();
    panel.show(visit);
    visit.signal.addEventListener("abort", onClose);
  };
}
