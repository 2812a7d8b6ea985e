// Edits a copy of the theme in force. The whole page previews it.

import { byId, make, setText, setVariables } from "../dom.js";
import { COLOR_LABELS, COLOR_NAMES, MAX_NAME_LENGTH, contrast } from "../look/theme.js";
import { panel } from "../view/dialogs.js";
import { makeFace } from "../view/tile.js";

/** @import { Theme } from "../look/theme.js" */
/** @import { Themes } from "../look/themes.js" */

/** WCAG's floor for large text. */
const READABLE = 3;

/** @param {Theme} theme */
function faintParts({ colors, tiles }) {
  /** @type {[string, string, string][]} */
  const pairs = [
    ["text", colors.text, colors.page],
    ["buttons", colors.buttonText, colors.button],
    ["score", colors.score, colors.board],
  ];
  for (const [value, tile] of Object.entries(tiles)) pairs.push([value, tile.text, tile.background]);
  return pairs.filter(([, text, background]) => contrast(text, background) < READABLE).map(([name]) => name);
}

/** Returns a function that opens the editor. @param {Themes} themes */
export function themeEditor(themes) {
  const { dialog, open } = panel("theme-editor");
  const name = byId("theme-name", HTMLInputElement);
  name.maxLength = MAX_NAME_LENGTH;
  dialog.addEventListener("close", () => themes.preview(null));
  byId("theme-cancel").onclick = () => dialog.close();

  return () => {
    const draft = structuredClone(themes.current);
    const replacing = themes.isCustom ? draft.name : undefined;
    /** @param {HTMLElement} element */
    const paint = (element) => {
      const { page, text, button, buttonText } = draft.colors;
      setVariables(element, { page, text, button, "button-text": buttonText });
    };
    // The editor keeps the colours that it opened with, or a half-made theme would hide its controls.
    paint(dialog);
    const preview = () => {
      paint(byId("theme-sample"));
      const faint = faintParts(draft);
      setText(byId("theme-warning"), faint.length > 0 ? `Hard to read: ${faint.join(", ")}.` : "");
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

    name.value = replacing ?? `My ${draft.name}`;
    byId("theme-colors").replaceChildren(
      ...COLOR_NAMES.map((key) => make("label", {}, picker(draft.colors, key, COLOR_LABELS[key]), COLOR_LABELS[key])),
    );
    byId("theme-tiles").replaceChildren(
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
    byId("theme-form").onsubmit = (event) => {
      event.preventDefault();
      themes.add({ ...draft, name: name.value.trim() || draft.name }, replacing);
      dialog.close();
    };
    preview();
    open();
  };
}
