// A list of large buttons, each with a line about where it leads.

import { button, make } from "../base/dom.js";
import { makeFace } from "../view/tile.js";

/** @typedef {{ title: string, about: string, status?: string, open: () => unknown }} MenuItem */

/** @param {MenuItem[]} items */
export function menu(items) {
  /** @param {MenuItem} item @param {number} place */
  const entry = ({ title, about, status = "", open }, place) => {
    const face = Object.assign(makeFace(place + 1), { ariaHidden: "true" });
    const text = make("span", {}, make("strong", {}, title), " ", make("small", {}, about));
    const choice = button(face, open);
    choice.append(text, " ", make("em", {}, status));
    return make("li", {}, choice);
  };
  return make("ul", { className: "menu" }, ...items.map(entry));
}

/** @param {string} text */
export const footnote = (text) => make("p", { className: "footnote" }, text);
