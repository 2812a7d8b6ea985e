// The way back for themes and pictures: a list in the settings of those that were deleted or replaced.

import { button, buttonRow, fill, footnote, make, setText } from "../base/dom.js";
import { MAX_REMOVED } from "../look/removed.js";
import { confirmedButton, onVanishingClick } from "../view/controls.js";

/** @typedef {{ sample: HTMLElement, name: string, detail: string, restore: () => unknown }} RemovedItem */

/**
 * Returns a function that draws the list. An empty one does not show.
 * @param {HTMLElement} home @param {"themes" | "pictures"} noun
 * @param {{ heir: HTMLElement, erase: () => unknown }} options `heir` takes the focus from a button that has gone.
 */
export function removedList(home, noun, { heir, erase }) {
  const [summary, list] = [make("summary"), make("ul", { className: "samples" })];
  const buttons = buttonRow();
  const details = make("details", {}, summary, list, footnote(`The latest ${MAX_REMOVED} are kept.`), buttons);

  /** @param {RemovedItem} item */
  const row = ({ sample, name, detail, restore }) => {
    const back = button("Restore", null, { className: "quiet", ariaLabel: `Restore ${name}` });
    const label = make("span", { className: "name" }, name, make("small", {}, detail));
    return make("li", { className: "row" }, sample, label, onVanishingClick(back, heir, restore));
  };

  return (/** @type {RemovedItem[]} */ items) => {
    setText(summary, `Removed ${noun} (${items.length})`);
    fill(buttons, confirmedButton(`Erase these ${noun}…`, "Erase for good", heir, erase));
    list.replaceChildren(...items.map(row));
    if (items.length === 0) details.remove();
    else if (!details.isConnected) home.append(details);
  };
}
