// Keys. Moves go by a key's place on the keyboard, and other shortcuts by its letter.

/** @import { Direction } from "../engine/protocol.js" */

/** @type {Record<string, Direction | undefined>} */
export const MOVES = {
  ArrowUp: "up",
  ArrowRight: "right",
  ArrowDown: "down",
  ArrowLeft: "left",
  KeyW: "up",
  KeyD: "right",
  KeyS: "down",
  KeyA: "left",
  KeyK: "up",
  KeyL: "right",
  KeyJ: "down",
  KeyH: "left",
};

export const FIELDS = "input, select, textarea, [contenteditable]";

// One that works `anywhere` does so in a panel or a field too.
/** @typedef {{ run: () => unknown, repeats?: boolean, anywhere?: boolean }} Shortcut */

/** On a layout without Latin letters, the letter that the key has on a US keyboard. @param {KeyboardEvent} event */
const letterOf = ({ key, code }) => (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

/**
 * @param {(direction: Direction) => unknown} move
 * @param {Record<string, Shortcut | undefined>} shortcuts By letter, with "ctrl+" and "shift+" in front if held.
 */
export function listenToKeys(move, shortcuts) {
  addEventListener("keydown", (event) => {
    // A browser that fills in a form sends events that have no key.
    if (event.altKey || event.key === undefined) return;
    const held = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.shiftKey ? "shift+" : "");
    const direction = held ? undefined : (MOVES[event.code] ?? MOVES[event.key]);
    const shortcut = shortcuts[held + letterOf(event)];
    if (!shortcut?.anywhere) {
      if (document.querySelector("dialog[open]")) return;
      if (event.target instanceof HTMLElement && event.target.matches(FIELDS)) {
        if (event.key === "Escape" || event.key === "Enter") event.target.blur();
        return;
      }
    }
    if (!direction && !shortcut) return;
    event.preventDefault();
    if (direction) move(direction);
    else if (shortcut?.repeats || !event.repeat) shortcut?.run();
  });
  releaseFieldsAfterPointing();
}

/** Someone who sets a slider with the mouse and then presses an arrow key means to move the tiles. */
function releaseFieldsAfterPointing() {
  let pointing = false;
  addEventListener("pointerdown", () => (pointing = true), true);
  addEventListener("keydown", () => (pointing = false), true);
  // Escape in an open list sends no keydown to the page.
  addEventListener(
    "keyup",
    ({ key, target }) =>
      key === "Escape" && target instanceof HTMLSelectElement && !target.closest("dialog") && target.blur(),
  );
  addEventListener("change", ({ target }) => {
    if (pointing && target instanceof HTMLElement && !target.closest("dialog")) target.blur();
  });
}
