// The way back for themes and pictures: a list in the settings of those that were deleted or replaced.

import { button, buttonRow, fill, footnote, make, setText } from "../base/dom.js";
import { t } from "../base/language.js";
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
  const details = make("details", {}, summary, list, footnote(t("latest-kept", { limit: MAX_REMOVED })), buttons);

  /** @param {RemovedItem} item */
  const row = ({ sample, name, detail, restore }) => {
    const back = button(t("restore"), null, { className: "quiet", ariaLabel: t("restore-named", { name }) });
    const label = make("span", { className: "name" }, name, make("small", {}, detail));
    return make("li", { className: "row" }, sample, label, onVanishingClick(back, heir, restore));
  };

  return (/** @type {RemovedItem[]} */ items) => {
    setText(summary, t("removed-list", { what: noun, count: items.length }));
    fill(buttons, confirmedButton(t("erase-list", { what: noun }), t("erase-for-good"), heir, erase));
    list.replaceChildren(...items.map(row));
    if (items.length === 0) details.remove();
    else if (!details.isConnected) home.append(details);
  };
}
