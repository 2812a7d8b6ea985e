// Edits a copy of the theme in force. The whole page previews it.

import { whenPageMayEnd } from "../base/async.js";
import { make, setText } from "../base/dom.js";
import { COLOR_LABELS, COLOR_NAMES, isFaint, MAX_NAME_LENGTH } from "../look/theme.js";
import { isSameTheme } from "../look/themes.js";
import { Panel } from "../view/dialogs.js";
import { dismiss, notify } from "../view/notices.js";
import { makeFace } from "../view/tile.js";

/** @import { Theme } from "../look/theme.js" */
/** @import { Themes } from "../look/themes.js" */

/** @param {Theme} theme */
function warning({ colors, tiles }) {
  /** @type {(lead: string, pairs: [string, string, string][]) => string} */
  const sentence = (lead, pairs) => {
    const faint = pairs.filter(([, text, background]) => isFaint(text, background)).map(([name]) => name);
    return faint.length > 0 ? `${lead}: ${faint.join(", ")}. ` : "";
  };
  /** @type {[string, string, string][]} */
  const numbers = Object.entries(tiles).map(([value, tile]) => [value, tile.text, tile.background]);
  return (
    sentence("Too faint, so shown in black or white", [
      ["text", colors.text, colors.page],
      ["button text", colors.buttonText, colors.button],
    ]) + sentence("Hard to read", [["score", colors.score, colors.board], ...numbers])
  );
}

/** Returns a function that opens the editor. @param {HTMLDialogElement} dialog @param {Themes} themes */
export function themeEditor(dialog, themes) {
  const { find, show } = new Panel(dialog);
  const name = find("theme-name", HTMLInputElement);
  name.maxLength = MAX_NAME_LENGTH;
  /** Null once it is saved or closed. @type {{ original: Theme, draft: Theme, isCustom: boolean } | null} */
  let editing = null;

  /** Returns the work, if there was any to keep. */
  const keepUnsaved = () => {
    if (!editing || isSameTheme(editing.draft, editing.original)) return null;
    themes.keepUnsaved(structuredClone(editing.draft));
    return editing;
  };
  whenPageMayEnd(keepUnsaved);
  find("theme-cancel").onclick = () => dialog.close();
  dialog.addEventListener("close", () => {
    const work = keepUnsaved();
    editing = null;
    document.documentElement.classList.remove("editing-theme");
    themes.preview(null);
    if (!work) return;
    const action = { label: "Keep editing", run: () => edit(work) };
    notify("theme", "Your draft is under Removed themes.", { action });
  });

  /** @param {NonNullable<typeof editing>} work */
  const edit = (work) => {
    editing = work;
    const { original, draft, isCustom } = work;
    const preview = () => {
      setText(find("theme-warning"), warning(draft));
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
    find("theme-colors").replaceChildren(
      ...COLOR_NAMES.map((key) => make("label", {}, picker(draft.colors, key, COLOR_LABELS[key]), COLOR_LABELS[key])),
    );
    find("theme-tiles").replaceChildren(
      ...Object.entries(draft.tiles).map(([value, tile]) =>
        make(
          "div",
          {},
          makeFace(Math.log2(Number(value))),
          picker(tile, "background", `Tile ${value}`),
          picker(tile, "text", `Number on tile ${value}`),
        ),
      ),
    );
    find("theme-form").onsubmit = (event) => {
      event.preventDefault();
      themes.add(draft, { replace: isCustom && draft.name === original.name });
      editing = null;
      dialog.close();
    };
    dismiss("theme");
    document.documentElement.classList.add("editing-theme");
    preview();
    show();
  };

  return () => {
    const { current, isCustom } = themes;
    const original = isCustom ? current : { ...current, name: `My ${current.name}` };
    edit({ original, draft: structuredClone(original), isCustom });
  };
}
