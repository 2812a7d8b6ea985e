// Controls that several panels have.

import { button } from "../base/dom.js";

/** @import { Settings, Values } from "../store/settings.js" */

const CONFIRM_WITHIN_MS = 8000;

/** Keeps a checkbox or a list and its setting in step. @param {HTMLElement} control @param {Settings} settings @param {keyof Values} name */
export function bindSetting(control, settings, name) {
  const property = control.matches("[type=checkbox]") ? "checked" : "value";
  control.onchange = () => {
    const value = Reflect.get(control, property);
    settings.set({ [name]: typeof settings.values[name] === "number" ? Number(value) : value });
  };
  const draw = () => Reflect.set(control, property, settings.values[name]);
  settings.watch([name], draw);
  draw();
}

/** For a list of the numbers of rows, or of columns. */
export const sideOptions = () => ["2", "3", "4", "5", "6", "7", "8"].map((side) => new Option(side));

/**
 * For a button that goes away when it is used. The second half of a double click would land on whatever has taken its
 * place, so it is ignored.
 * @param {HTMLElement} button @param {HTMLElement} heir It takes the focus. @param {() => unknown} run
 */
export function onVanishingClick(button, heir, run) {
  /** @param {MouseEvent} event */
  const ignoreRepeat = (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  button.onclick = () => {
    addEventListener("click", ignoreRepeat, { capture: true, once: true });
    heir.focus({ preventScroll: true });
    run();
  };
  return button;
}

/**
 * For a step with no way back. It asks first, and acts on a second press that is not half of a double click.
 * @param {string} label @param {string} question @param {HTMLElement} heir It takes the focus. @param {() => unknown} run
 * @param {() => unknown} [onAsk]
 */
export function confirmedButton(label, question, heir, run, onAsk) {
  const made = button(label, ({ detail: clicks }) => {
    if (made.textContent !== question) {
      made.textContent = question;
      onAsk?.();
      setTimeout(() => (made.textContent = label), CONFIRM_WITHIN_MS);
    } else if (clicks !== 2) {
      heir.focus({ preventScroll: true });
      run();
    }
  });
  return made;
}
