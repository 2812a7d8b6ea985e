// Short messages. They have a place of their own in the page's flow, and so cover nothing. A topic has at most one.

import { button, make } from "../base/dom.js";
import { t } from "../base/language.js";

const LINGER_MS = 7000;

export const noticeArea = make("div", { id: "notices", role: "alert" });

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * @typedef {object} NoticeOptions
 * @property {boolean} [sticky] It stays until it is dismissed.
 * @property {boolean} [isMinor] It is drawn quietly, after the others.
 * @property {HTMLProgressElement} [bar] It is shown after the text.
 * @property {{ label: string, run: () => unknown }} [action]
 * @property {boolean} [takesFocus] Its action gets the focus, so that Enter takes it.
 * @property {() => unknown} [onDismiss] Called if the player closes it without taking its action.
 */

/** @param {string} topic @param {string} text @param {NoticeOptions} [options] */
export function notify(topic, text, { sticky = false, isMinor = false, bar, action, takesFocus, onDismiss } = {}) {
  dismiss(topic);
  const notice = make("div", { className: "notice row" }, make("p", {}, text, bar));
  notice.dataset.topic = topic;
  notice.classList.toggle("minor", isMinor);
  const close = () => shown.get(topic) === notice && dismiss(topic);
  /** @param {(() => unknown) | undefined} then */
  const closeAnd = (then) => () => {
    close();
    then?.();
  };
  if (action) notice.append(button(action.label, closeAnd(action.run), { className: "plain" }));
  notice.append(button("×", closeAnd(onDismiss), { className: "plain", ariaLabel: t("dismiss") }));
  shown.set(topic, notice);
  // The newest comes first, since a small screen may have to scroll for the rest.
  if (isMinor) noticeArea.append(notice);
  else noticeArea.prepend(notice);
  noticeArea.scrollTop = 0;
  if (takesFocus) notice.querySelector("button")?.focus({ preventScroll: true });
  if (!sticky) setTimeout(close, LINGER_MS);
}

/** @param {string} topic */
export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}
