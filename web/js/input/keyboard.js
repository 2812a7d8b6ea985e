// Keys. Moves go by a key's place on the keyboard, and other shortcuts by its letter.

/** @import { Direction } from "../engine/protocol.js" */
/** @import { Shortcut } from "../system.js" */

/** @type {Record<string, Direction | undefined>} */
const MOVES = {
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

/** The move that a key stands for, unless it is part of a shortcut. @param {KeyboardEvent} event */
export const directionOf = ({ code, key, ctrlKey, metaKey, altKey }) =>
  ctrlKey || metaKey || altKey ? undefined : (MOVES[code] ?? MOVES[key]);

export const FIELDS = "input, select, textarea, [contenteditable]";
const TEXT_FIELDS = "input:is([type=text], [type=number]), textarea, [contenteditable]";

/** On a layout without Latin letters, the letter that the key has on a US keyboard. @param {KeyboardEvent} event */
const letterOf = ({ key, code }) => (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();

/**
 * @param {(direction: Direction) => unknown} move
 * @param {Record<string, Shortcut | undefined>} shortcuts By letter, with "ctrl+" and "shift+" in front if held.
 */
export function listenToKeys(move, shortcuts) {
  const pointed = trackPointedControl();
  addEventListener("keydown", (event) => {
    // A browser that fills in a form sends events that have no key.
    if (event.altKey || event.key === undefined) return;
    const held = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.shiftKey ? "shift+" : "");
    const direction = held ? undefined : directionOf(event);
    const shortcut = shortcuts[held + letterOf(event)];
    // A field keeps the focus for a frame after its dialog has closed.
    const { target } = event;
    const focused = target instanceof HTMLElement && !target.closest("dialog:not([open])") ? target : document.body;
    if (!shortcut?.anywhere) {
      if (document.querySelector("dialog[open]")) return;
      // Someone who has clicked a control and then presses a key means the game, unless the control takes text.
      const wasClicked = focused === pointed() && !focused.matches(TEXT_FIELDS);
      if (wasClicked && (event.key === " " || event.key === "Enter")) event.preventDefault();
      if (event.key === "Enter" && focused.matches("button, summary, a") && !wasClicked) return;
      if (focused.matches(FIELDS) && !wasClicked) {
        if (event.key === "Escape" || event.key === "Enter") focused.blur();
        return;
      }
      // After a move, Space must not press a button that the player has forgotten.
      if ((wasClicked && event.code !== "Tab") || (direction && focused.matches("button:not(#veil *)"))) focused.blur();
    }
    if (!direction && !shortcut) return;
    event.preventDefault();
    if (direction) move(direction);
    else if (shortcut?.repeats || !event.repeat) shortcut?.run();
  });
}

/** Returns a function that gives the page's control, if any, that has the focus because it was clicked. */
function trackPointedControl() {
  /** @type {Element | null} */
  let pointed = null;
  addEventListener("pointerdown", ({ target }) => {
    if (!(target instanceof Element) || target.closest("dialog")) return;
    pointed = target.closest("label")?.control ?? target.closest(`button, ${FIELDS}`);
  });
  addEventListener("keydown", ({ code, target }) => {
    if (code === "Tab" || (target instanceof Element && target.matches(TEXT_FIELDS))) pointed = null;
  });
  // A number that is set with its little arrows needs no typing.
  addEventListener("change", ({ target }) => target === pointed && target instanceof HTMLElement && target.blur());
  return () => pointed;
}
