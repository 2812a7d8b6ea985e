// Short messages over the page. A topic has at most one at a time.

import { byId, make } from "../dom.js";

const LINGER_MS = 7000;

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * @param {string} topic
 * @param {string} text
 * @param {{ sticky?: boolean, action?: { label: string, run: () => unknown } }} [options] A sticky one stays until dismissed.
 */
export function notify(topic, text, { sticky = false, action } = {}) {
  dismiss(topic);
  const notice = make("div", { className: "notice" }, make("p", {}, text));
  const close = () => shown.get(topic) === notice && dismiss(topic);
  if (action) {
    const onclick = () => [close(), action.run()];
    notice.append(make("button", { type: "button", className: "plain", onclick }, action.label));
  }
  notice.append(make("button", { type: "button", className: "plain", ariaLabel: "Dismiss", onclick: close }, "×"));
  shown.set(topic, notice);
  byId("notices").append(notice);
  if (!sticky) setTimeout(close, LINGER_MS);
}

/** @param {string} topic */
export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/** @param {HTMLInputElement} field */
export async function copyLink(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    notify("link", "The link is copied.");
  } catch {
    notify("link", "The link is selected, ready for you to copy.");
  }
}
