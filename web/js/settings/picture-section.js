// The part of the settings that chooses and arranges tile pictures.

import { button, make } from "../base/dom.js";
import { chooseFilesWith } from "../base/files.js";
import { t } from "../base/language.js";
import { messageOf } from "../base/words.js";
import { chooseFolderWith } from "../system.js";
import { onVanishingClick } from "../view/controls.js";
import { notify } from "../view/notices.js";
import { makeFace, MAX_RANK, valueOf } from "../view/tile.js";
import { removedList } from "./removed-list.js";

/** @import { Find } from "../base/dom.js" */
/** @import { Picture } from "../look/picture-files.js" */
/** @import { Pictures } from "../look/pictures.js" */
/** @import { PictureFile } from "../system.js" */

/** iOS before 18.4 cannot choose a folder, and gives loose files instead. @param {File | PictureFile} file */
const isFromFolder = (file) => !(file instanceof File) || Boolean(file.webkitRelativePath);

/**
 * Keys step through a closed list, and each step is a change. Only the option that they end on is a choice, made by
 * pressing Enter or by leaving the list.
 * @param {HTMLSelectElement} select @param {() => unknown} use
 */
function onChoice(select, use) {
  let chosen = select.value;
  let isStepping = false;
  const choose = () => {
    if (select.value === chosen) return;
    chosen = select.value;
    use();
  };
  select.onkeydown = ({ key }) => {
    if (key === "Enter") return choose();
    isStepping = true;
    setTimeout(() => (isStepping = false));
  };
  select.onchange = () => void (isStepping || choose());
  select.onblur = choose;
}

/** @param {Find} find @param {Pictures} pictures */
export function setUpPictureSection(find, pictures) {
  const [add, list] = [find("add-pictures"), find("picture-list")];
  chooseFilesWith(add, { multiple: true, accept: "image/*,.jfif" }, (files) => pictures.add(files, false));
  chooseFolderWith(
    find("choose-folder"),
    (files) => pictures.add(files, files.every(isFromFolder)),
    (error) => notify("pictures", t("picture-not-added", { cause: messageOf(error) }), { sticky: true }),
  );
  onVanishingClick(find("remove-pictures"), add, () => pictures.remove());
  const drawRemoved = removedList(find("removed-pictures"), "pictures", {
    heir: add,
    erase: () => pictures.eraseRemoved(),
  });

  /** @param {Picture} picture */
  const row = (picture) => {
    const { rank, name } = picture;
    const options = Array.from({ length: MAX_RANK }, (_, index) => new Option(String(valueOf(index + 1))));
    const tile = make("select", { ariaLabel: t("tile-for-picture", { name }) }, ...options);
    tile.selectedIndex = rank - 1;
    onChoice(tile, () => pictures.swap(rank, tile.selectedIndex + 1));
    const remove = button("×", null, { className: "plain", ariaLabel: t("remove-picture", { name }) });
    onVanishingClick(remove, add, () => pictures.remove(picture));
    const face = Object.assign(makeFace(rank), { ariaHidden: "true" });
    return make("li", { className: "row" }, face, make("span", { className: "name" }, name), tile, remove);
  };

  /** @param {Picture} picture */
  const removedItem = (picture) => ({
    sample: make("img", { src: pictures.urlOf(picture), alt: "", loading: "lazy" }),
    name: picture.name,
    detail: t("from-tile", { tile: valueOf(picture.rank) }),
    restore: () => pictures.restore([picture]),
  });

  const draw = () => {
    const focused = list.querySelector(":focus")?.ariaLabel;
    list.replaceChildren(...pictures.shown.map(row));
    const controls = [...list.querySelectorAll("select"), ...list.querySelectorAll("button")];
    controls.find(({ ariaLabel }) => ariaLabel === focused)?.focus();
    find("picture-options").hidden = pictures.shown.length === 0;
    drawRemoved(pictures.removed.map(removedItem));
  };
  pictures.changed.subscribe(draw);
  draw();
}
