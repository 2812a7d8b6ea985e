// A list of large buttons, each with a line about where it leads.

import { button, make } from "../base/dom.js";
import * as router from "../view/router.js";
import { makeFace } from "../view/tile.js";

/** @typedef {{ title: string, about: string, status?: string, name: string, argument?: string }} MenuItem It leads to the screen of that name. */

/** @param {MenuItem[]} items */
export function menu(items) {
  /** @param {MenuItem} item @param {number} place */
  const entry = ({ title, about, status = "", name, argument }, place) => {
    const face = Object.assign(makeFace(place + 1), { ariaHidden: "true" });
    const text = make("span", {}, make("strong", {}, title), " ", make("small", {}, about));
    const choice = button(face, () => router.enter(name, argument));
    choice.append(text, " ", make("em", {}, status));
    return make("li", {}, choice);
  };
  return make("ul", { className: "menu" }, ...items.map(entry));
}

/** @param {string} text */
export const lead = (text) => make("p", { className: "prompt" }, text);
