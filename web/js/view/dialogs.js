// Panels are modal dialogs: the browser makes the rest inert, and gives the focus back when one closes.

import { button, finderIn, make } from "../base/dom.js";
import { t } from "../base/language.js";
import { noticeArea } from "./notices.js";
import * as router from "./router.js";

/** @import { Settings } from "../store/settings.js" */
/** @import { Screen, Visit } from "./router.js" */

const FOCUSABLE = "button, input, select, textarea, summary, a[href], [tabindex='0']";

// A browser would close at once all the dialogs that an address has opened, and the whole of Practice.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "Escape" || event.isComposing || router.visits().length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void router.back();
  },
  true,
);

/** Tab wraps round, instead of leaving for the browser's toolbar. @param {HTMLDialogElement} dialog @param {KeyboardEvent} event */
function holdFocus(dialog, event) {
  const stops = [...dialog.querySelectorAll(FOCUSABLE)].filter((stop) => stop.checkVisibility?.() ?? true);
  const [edge, opposite] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  // WebKitGTK has no name for the key of Shift+Tab.
  if (event.code !== "Tab" || document.activeElement !== edge || !(opposite instanceof HTMLElement)) return;
  event.preventDefault();
  opposite.focus();
}

/** It gives a dialog a title from its `aria-label`, a close button and, unless it has one, a body that scrolls. */
export class Panel {
  title = make("h2");
  /** @type {Visit | undefined} */
  #visit;

  /** @param {HTMLDialogElement} dialog */
  constructor(dialog) {
    this.dialog = dialog;
    this.find = finderIn(dialog);
    this.title.textContent = dialog.ariaLabel;
    this.body = dialog.querySelector(".body") ?? make("div", { className: "body" }, ...dialog.childNodes);
    const close = button("×", () => this.close(), { className: "plain close", ariaLabel: t("close") });
    dialog.prepend(make("div", { className: "title row" }, this.title, close), this.body);
    // Only a press that also began on the backdrop: selecting text may well end there.
    let pressedBackdrop = false;
    // As `onpointerdown`, returning false would cancel the press, and WebKit would give no field the focus.
    dialog.addEventListener("pointerdown", ({ target }) => (pressedBackdrop = target === dialog));
    dialog.onclick = ({ target }) => {
      if (target === dialog && pressedBackdrop && !("deliberate" in dialog.dataset)) this.close();
    };
    dialog.onkeydown = (event) => holdFocus(dialog, event);
    // A phone's back gesture then goes to the history. A browser that lacks `closedby` closes the dialog instead.
    dialog.setAttribute("closedby", "none");
    dialog.onclose = () => dialog.open || this.close();
  }

  /** It stays open for as long as the visit lasts. @param {Visit} visit */
  show(visit) {
    if (this.dialog.open || visit.signal.aborted) return;
    this.#visit = visit;
    this.dialog.showModal();
    // Notices must be inside the topmost dialog to be reached, and to be read out.
    const home = noticeArea.parentElement;
    this.dialog.append(noticeArea);
    visit.signal.addEventListener("abort", () => {
      this.dialog.close();
      home?.append(noticeArea);
    });
  }

  close() {
    this.#visit?.leave();
  }
}

/** Where there is room, it opens in a dock beside the board, and stays as it was left. Otherwise it is a dialog. */
export class DockedPanel extends Panel {
  #dock;
  #keepOpen;

  /**
   * @param {HTMLElement} content The dock is its parent. @param {string} id For the dialog.
   * @param {string} query It matches while there is room. @param {Settings} settings @param {"coachDock" | "aiDock"} setting
   */
  constructor(content, id, query, settings, setting) {
    const dock = /** @type {HTMLElement} */ (content.parentElement);
    super(document.body.appendChild(make("dialog", { id, ariaLabel: dock.querySelector("h2")?.textContent })));
    this.content = content;
    this.#dock = dock;
    this.#keepOpen = () => settings.values[setting] || settings.set({ [setting]: true });
    this.hasRoom = matchMedia(query);
    const hide = () => settings.set({ [setting]: false });
    dock
      .querySelector("h2")
      ?.after(button("×", hide, { className: "plain close", ariaLabel: t("hide-panel", { panel: dock.ariaLabel }) }));
    const place = () => {
      if (this.hasRoom.matches && this.dialog.open) {
        this.close();
        this.#keepOpen();
      }
      dock.hidden = !this.hasRoom.matches || !settings.values[setting];
      (this.hasRoom.matches ? dock : this.body).append(content);
    };
    this.hasRoom.addEventListener("change", place);
    settings.watch([setting], place);
    place();
  }

  get isInView() {
    return !this.#dock.hidden || this.dialog.open;
  }

  /** @type {Screen} */
  open = (visit) => (this.hasRoom.matches ? [this.#keepOpen(), visit.leave()] : this.show(visit));
}
