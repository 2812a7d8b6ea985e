// The part of the settings that chooses and arranges tile pictures.

import { messageOf } from "../async.js";
import { byId, make } from "../dom.js";
import { chooseFilesWith } from "../files.js";
import { chooseFolderWith } from "../system.js";
import { notify } from "../view/notices.js";
import { MAX_RANK, makeFace, valueOf } from "../view/tile.js";

/** @import { Pictures } from "../look/pictures.js" */

/** @param {Pictures} pictures */
export function setUpPictureSection(pictures) {
  chooseFilesWith(byId("add-pictures"), { multiple: true, accept: "image/*" }, (files) => pictures.add(files, false));
  chooseFolderWith(
    byId("choose-folder"),
    (files) => pictures.add(files, true),
    (error) => notify("pictures", `No picture was added: ${messageOf(error)}.`, { sticky: true }),
  );
  byId("remove-pictures").onclick = () => {
    byId("add-pictures").focus();
    void pictures.remove();
  };

  /** @param {{ rank: number, name: string }} picture */
  const row = ({ rank, name }) => {
    const options = Array.from({ length: MAX_RANK }, (_, index) => new Option(String(valueOf(index + 1))));
    const tile = make("select", { id: `picture-${rank}`, ariaLabel: `Tile for ${name}` }, ...options);
    tile.selectedIndex = rank - 1;
    tile.onchange = async () => {
      const to = tile.selectedIndex + 1;
      await pictures.swap(rank, to);
      document.getElementById(`picture-${to}`)?.focus();
    };
    const remove = make("button", { type: "button", className: "plain", ariaLabel: `Remove ${name}` }, "×");
    remove.onclick = () => {
      byId("add-pictures").focus();
      void pictures.remove(rank);
    };
    const face = Object.assign(makeFace(rank), { ariaHidden: "true" });
    return make("li", {}, face, make("span", { className: "name" }, name), tile, remove);
  };

  pictures.changed.subscribe(() => {
    byId("picture-list").replaceChildren(...pictures.shown.map(row));
    byId("picture-options").hidden = pictures.shown.length === 0;
  });
}
