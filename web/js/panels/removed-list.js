// The way back for themes and pictures: a list in the settings of those that were deleted or replaced.

import { button, make, setText } from "../base/dom.js";
import { MAX_REMOVED } from "../look/removed.js";

/** @typedef {{ sample: HTMLElement, name: string, detail: string, restore: () => unknown }} RemovedItem */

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
}

/**
 * Returns a function that draws the list. An empty one does not show.
 * @param {HTMLElement} home @param {string} noun
 * @param {{ heir: HTMLElement, erase: () => unknown }} options `heir` takes the focus from a button that has gone.
 */
export function removedList(home, noun, { heir, erase }) {
  const [summary, list] = [make("summary"), make("ul", { className: "samples" })];
  // Erasing is the one step with no way back, so it takes two buttons.
  const confirmErase = button("Erase for good", null, { hidden: true });
  const askToErase = button(`Erase these ${noun}…`, () => void (confirmErase.hidden = !confirmErase.hidden));
  onVanishingClick(confirmErase, heir, erase);
  const limit = make("p", { className: "footnote" }, `The latest ${MAX_REMOVED} are kept.`);
  const buttons = make("div", { className: "buttons" }, askToErase, confirmErase);
  const details = make("details", {}, summary, list, limit, buttons);

  /** @param {RemovedItem} item */
  const row = ({ sample, name, detail, restore }) => {
    const button = make("button", { type: "button", className: "quiet", ariaLabel: `Restore ${name}` }, "Restore");
    onVanishingClick(button, heir, restore);
    return make("li", {}, sample, make("span", { className: "name" }, name, make("small", {}, detail)), button);
  };

  return (/** @type {RemovedItem[]} */ items) => {
    setText(summary, `Removed ${noun} (${items.length})`);
    confirmErase.hidden = true;
    list.replaceChildren(...items.map(row));
    if (items.length === 0) details.remove();
    else if (!details.isConnected) home.append(details);
  };
}
