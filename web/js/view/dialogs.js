// Panels are modal dialogs: the browser makes the rest inert, and gives the focus back when one closes.

import { button, Component, make } from "../base/dom.js";
import { noticeArea } from "./notices.js";

const FOCUSABLE = "button, input, select, textarea, summary, a[href], [tabindex='0']";

/** The open ones, topmost last. @type {HTMLDialogElement[]} */
const stack = [];

/** Where the notices are while no dialog is open. @type {Element | null} */
let home = null;

/** Notices must be inside the topmost dialog to be reached, and to be read out. */
const rehomeNotices = () => (stack.at(-1) ?? home)?.append(noticeArea);

/** Tab wraps round, instead of leaving for the browser's toolbar. @param {HTMLDialogElement} dialog @param {KeyboardEvent} event */
function holdFocus(dialog, event) {
  const stops = [...dialog.querySelectorAll(FOCUSABLE)].filter((stop) => stop.checkVisibility?.() ?? true);
  const [edge, opposite] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  // WebKitGTK has no name for the key of Shift+Tab.
  if (event.code !== "Tab" || document.activeElement !== edge || !(opposite instanceof HTMLElement)) return;
  event.preventDefault();
  opposite.focus();
}

/** A component in a dialog, to which it adds a title from its `aria-label`, and a close button. */
export class Panel extends Component {
  title = make("h2");

  /** @param {HTMLDialogElement} dialog */
  constructor(dialog) {
    super(dialog);
    this.dialog = dialog;
    this.title.textContent = dialog.ariaLabel;
    const close = button("×", () => dialog.close(), { className: "plain close", ariaLabel: "Close" });
    dialog.prepend(make("div", { className: "title" }, this.title, close));
    // Only a press that also began on the backdrop: selecting text may well end there.
    let pressedBackdrop = false;
    // As `onpointerdown`, returning false would cancel the press, and WebKit would give no field the focus.
    dialog.addEventListener("pointerdown", ({ target }) => (pressedBackdrop = target === dialog));
    dialog.onclick = ({ target }) => {
      if (target === dialog && pressedBackdrop && !("deliberate" in dialog.dataset)) dialog.close();
    };
    dialog.onkeydown = (event) => holdFocus(dialog, event);
    dialog.addEventListener("close", () => {
      stack.splice(stack.indexOf(dialog), 1);
      rehomeNotices();
    });
  }

  show = () => {
    if (this.dialog.open) return;
    home ??= noticeArea.parentElement;
    stack.push(this.dialog);
    this.dialog.showModal();
    rehomeNotices();
  };
}

/**
 * Keeps `content` in its dock beside the board while the media query matches, and otherwise in the dialog.
 * @param {HTMLElement} content @param {HTMLDialogElement} dialog @param {string} query
 */
export function dockedPanel(content, dialog, query) {
  const [dock, hasRoom] = [content.parentElement, matchMedia(query)];
  const place = () => {
    if (hasRoom.matches) dialog.close();
    (hasRoom.matches ? dock : dialog.querySelector(".body"))?.append(content);
  };
  hasRoom.addEventListener("change", place);
  place();
  return Object.assign(new Panel(dialog), { content, hasRoom });
}

export function closePanels() {
  for (const dialog of stack) dialog.close();
}
