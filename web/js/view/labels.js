// Fills in the words of index.html. `data-t` names an element's text, and `data-t-title` and the like an attribute's.

import { setMarkedText } from "../base/dom.js";
import { lookUp } from "../base/language.js";

const ATTRIBUTES = ["", "aria-label", "title", "placeholder", "content"];

/** Those whose catalogue is not loaded yet are left for a later call. */
export function fillInLabels() {
  for (const attribute of ATTRIBUTES) {
    const marker = attribute ? `data-t-${attribute}` : "data-t";
    for (const element of document.querySelectorAll(`[${marker}]`)) {
      const text = lookUp(element.getAttribute(marker) ?? "");
      if (text === undefined) continue;
      element.removeAttribute(marker);
      if (attribute) element.setAttribute(attribute, text);
      else setMarkedText(element, text);
    }
  }
}
