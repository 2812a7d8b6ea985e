// Help with a game in another app: its board comes from a screenshot or the editor, and Follow along keeps up with it.

import { chooseFilesWith } from "../base/files.js";
import { t } from "../base/language.js";
import { sentence } from "../base/words.js";
import { sizeOf } from "../engine/boards.js";
import { takeSharedPicture } from "../engine/transport.js";
import { dismiss, notify } from "../view/notices.js";
import * as router from "../view/router.js";
import { Editor } from "./editor.js";
import { Follower } from "./follower.js";
import { readScreenshot, warmUp } from "./screenshot.js";

/** @import { Parts } from "../game/parts.js" */

const TOPIC = "screenshot";

export class Solver {
  /** Of the latest picture. A slower one that came before it is dropped. @type {unknown} */
  #reading = null;
  #parts;

  /** @param {HTMLDialogElement} editor @param {HTMLDialogElement} follower @param {Parts} parts @param {() => unknown} hint */
  constructor(editor, follower, parts, hint) {
    this.#parts = parts;
    this.editor = new Editor(editor, parts, hint, (board) =>
      router.go("follow").then(() => this.follower.catchUp(board)),
    );
    this.follower = new Follower(follower, parts);
    for (const button of [this.editor.find("editor-picture"), this.follower.find("follower-picture")])
      chooseFilesWith(button, { accept: "image/*" }, ([file]) => this.takePicture(file));
  }

  /** @param {router.Visit} visit */
  open(visit) {
    visit.signal.addEventListener("abort", () => [(this.#reading = null), dismiss(TOPIC)]);
    if (visit.name === "follow") return this.follower.open(visit);
    this.editor.open(visit);
    if (visit.name !== "solve") return;
    warmUp(visit.signal);
    void this.#takeShared();
  }

  /** The share sheet opens the solver, though the page may have been left in Follow along. */
  async #takeShared() {
    const file = await takeSharedPicture();
    if (!file) return;
    if (this.#parts.settings.values.followed === this.#parts.session.game.id) await router.go("follow");
    await this.takePicture(file);
  }

  /** @param {Blob} file @param {{ label: string, run: () => unknown }} [otherUse] It is offered if there is no board. */
  async takePicture(file, otherUse) {
    const { editor, follower } = this;
    if (!editor.dialog.open && !follower.dialog.open) await router.go("solve");
    notify(TOPIC, t("reading-the-picture"), { sticky: true, isMinor: true });
    const reading = (this.#reading = readScreenshot(file));
    try {
      const screenshot = await reading;
      if (reading !== this.#reading) return;
      dismiss(TOPIC);
      const isClear = screenshot.unsure.length === 0 && sizeOf(screenshot) === sizeOf(this.#parts.session.game.setup);
      if (!editor.dialog.open && isClear) return await follower.catchUp(screenshot);
      if (!editor.dialog.open) await router.enter("editor");
      editor.see(screenshot);
    } catch (error) {
      if (reading === this.#reading) notify(TOPIC, sentence(error), { sticky: true, action: otherUse });
    }
  }
}
