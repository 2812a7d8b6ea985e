// The pictures on the tiles: the player's own, or those of `serve --tiles`.

import { Topic } from "../base/async.js";
import { make } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, listed, paragraph } from "../base/words.js";
import { servedPictures } from "../engine/transport.js";
import { result, transact } from "../store/database.js";
import { hearOtherTabs, tellOtherTabs } from "../store/tabs.js";
import { warnUnkept } from "../view/news.js";
import { dismiss, notify } from "../view/notices.js";
import { assignPictures, isSamePicture } from "./picture-files.js";
import { latestDistinct } from "./removed.js";

/** @import { PictureFile } from "../system.js" */
/** @import { Picture } from "./picture-files.js" */

/**
 * As stored. The server's folder has a set of its own, so that using one never costs the player's own pictures.
 * `seen` lists the folder's files that have been taken in, so that one which the player removed stays removed.
 * @typedef {{ version: 1, pictures: Picture[], removed?: Picture[], seen?: string[] }} PictureSet
 */

const MAX_NAMED = 8;
/** Pictures would hide the colours that the theme editor is changing. */
const UNLESS_EDITING = ":root:not(.editing-theme)";

/** @param {string[]} names */
const firstOf = (names) =>
  names.length > MAX_NAMED
    ? t("and-more", { names: listed(names.slice(0, MAX_NAMED)), count: names.length - MAX_NAMED })
    : listed(names);

/** @param {Picture} a @param {Picture | undefined} b */
const isSameOnSameTile = (a, b) => a.rank === b?.rank && isSamePicture(a, b);
/** @param {Picture[]} a @param {Picture[]} b */
const isSameList = (a, b) => a.length === b.length && a.every((picture, index) => isSameOnSameTile(picture, b[index]));

export class Pictures {
  /** @type {Topic} */
  changed = new Topic();
  /** In the order of their tiles. @type {Picture[]} */
  shown = [];
  /** Those that were removed or replaced, the latest first. @type {Picture[]} */
  removed = [];
  /** @type {Map<Picture, string>} */
  #urls = new Map();
  #key = "pictures";
  /** @type {string[]} */
  #seen = [];
  /** Storage has refused the pictures on show, so it is behind them. */
  #isUnsaved = false;
  /** Changes are made one at a time. */
  #queue = Promise.resolve();
  #style = document.head.appendChild(make("style"));

  async load() {
    const served = await servedPictures().catch(() => null);
    if (served) this.#key = "served pictures";
    hearOtherTabs("pictures", () => this.#enqueue(async () => {}));
    await this.#enqueue(async () => {
      if (!served) return;
      const files = served.map((file) => ({ ...file, source: JSON.stringify([file.name, file.size, file.modified]) }));
      const fresh = files.filter(({ source }) => !this.#seen.includes(source));
      this.#seen = files.map(({ source }) => source);
      const kept = this.shown.filter(({ source }) => !source || this.#seen.includes(source));
      if (kept.length < this.shown.length) await this.#keep(kept);
      if (fresh.length > 0 || served.length === 0) await this.#take(fresh, kept);
    });
  }

  /** @param {(File | PictureFile)[]} files @param {boolean} replaceAll */
  add(files, replaceAll) {
    const sources = files.map((file) =>
      file instanceof File ? { name: file.name, size: file.size, read: async () => file } : file,
    );
    return this.#enqueue(() => this.#take(sources, replaceAll ? [] : this.shown));
  }

  /** Swaps whatever the two tiles have. @param {number} from @param {number} to */
  swap(from, to) {
    const swapped = (/** @type {number} */ rank) => (rank === from ? to : rank === to ? from : rank);
    return this.#enqueue(() => this.#keep(this.shown.map((picture) => ({ ...picture, rank: swapped(picture.rank) }))));
  }

  /** @param {Picture} [picture] By default, all of them. */
  remove(picture) {
    return this.#enqueue(async () => {
      const gone = this.shown.filter((other) => !picture || isSameOnSameTile(other, picture));
      if (gone.length === 0) return;
      const action = { label: t("restore"), run: () => this.restore(gone) };
      notify("pictures", picture ? t("the-picture-was-removed") : t("all-pictures-were-removed"), { action });
      await this.#keep(this.shown.filter((other) => !gone.includes(other)));
    });
  }

  /** Each goes back to its tile, and whatever was there is removed in its turn. @param {Picture[]} pictures */
  restore(pictures) {
    dismiss("pictures");
    const ranks = pictures.map(({ rank }) => rank);
    return this.#enqueue(() => this.#keep([...this.shown.filter(({ rank }) => !ranks.includes(rank)), ...pictures]));
  }

  /** Each that is new takes its tile or, if that has a picture, joins the removed. It says how many are new. @param {Picture[]} pictures */
  async merge(pictures) {
    let count = 0;
    await this.#enqueue(async () => {
      const fresh = pictures.filter(
        (picture) => ![...this.shown, ...this.removed].some((known) => isSamePicture(known, picture)),
      );
      if (fresh.length === 0) return;
      const byRank = new Map([...fresh, ...this.shown].map((picture) => [picture.rank, picture]));
      await this.#keep([...byRank.values()], [...this.removed, ...fresh]);
      count = fresh.length;
    });
    return count;
  }

  eraseRemoved() {
    dismiss("pictures");
    return this.#enqueue(() => this.#keep(this.shown, []));
  }

  /** It lasts until the next change. @param {Picture} picture One that is shown or removed. */
  urlOf(picture) {
    const url = this.#urls.get(picture) ?? URL.createObjectURL(new Blob([picture.bytes], { type: picture.type }));
    this.#urls.set(picture, url);
    return url;
  }

  /** Resolves once every change asked for so far has been tried. */
  settled() {
    return this.#queue;
  }

  /** Each job starts from what is stored, which another tab may have changed. @param {() => Promise<void>} job */
  #enqueue(job) {
    const refresh = async () => {
      /** @type {PictureSet | undefined} */
      const stored = await transact("readonly", ({ values }) => result(values.get(this.#key))).catch(() => undefined);
      if (stored?.version !== 1 || this.#isUnsaved) return;
      this.#seen = stored.seen ?? [];
      const { pictures, removed = [] } = stored;
      if (!isSameList(pictures, this.shown) || !isSameList(removed, this.removed)) this.#show(pictures, removed);
    };
    return (this.#queue = this.#queue
      .then(refresh)
      .then(job)
      .catch(() => void warnUnkept("pictures")));
  }

  /** @param {PictureFile[]} files @param {Picture[]} kept */
  async #take(files, kept) {
    const { pictures, added, unreadable, skipped, leftOver } = await assignPictures(files, kept);
    const report = [
      added > 0 ? t("pictures-added", { pictures: counted(added, "picture") }) : t("no-picture-added"),
      unreadable.length > 0 ? t("pictures-unreadable", { unreadable: firstOf(unreadable) }) : "",
      skipped.length > 0 ? t("pictures-skipped", { skipped: firstOf(skipped) }) : "",
      leftOver > 0 ? t("pictures-left-over", { count: leftOver }) : "",
    ];
    const before = this.shown;
    const restore = { label: t("restore"), run: () => this.#enqueue(() => this.#keep(before)) };
    const action = added > 0 && pictures.length < before.length + added ? restore : undefined;
    try {
      if (added > 0) await this.#keep(pictures);
    } finally {
      notify("pictures", paragraph(report), { sticky: unreadable.length > 0, action });
    }
  }

  /** Every change ends here, so whatever it leaves out joins the removed. @param {Picture[]} chosen */
  async #keep(chosen, removedBefore = this.removed) {
    const pictures = [...chosen].sort((a, b) => a.rank - b.rank);
    // A file that has left the server's folder was deleted there, and the page keeps no copy of it.
    const isLeftOut = (/** @type {Picture} */ picture) =>
      (!picture.source || this.#seen.includes(picture.source)) &&
      !pictures.some((kept) => isSamePicture(kept, picture));
    const isErasing = removedBefore !== this.removed;
    let removed = latestDistinct([...this.shown, ...removedBefore].filter(isLeftOut), isSamePicture);
    this.#isUnsaved = true;
    try {
      await transact("readwrite", async ({ values }) => {
        const old = await result(values.get(this.#key));
        if (old?.version === 1) {
          // Another tab may have added or removed a picture while this one was reading files.
          const theirs = [...old.pictures, ...(isErasing ? [] : (old.removed ?? []))];
          removed = latestDistinct([...removed, ...theirs.filter(isLeftOut)], isSamePicture);
        } else if (old !== undefined) {
          values.put(old, `${this.#key} unreadable ${Date.now()}`);
        }
        values.put(/** @satisfies {PictureSet} */ ({ version: 1, pictures, removed, seen: this.#seen }), this.#key);
      });
      this.#isUnsaved = false;
      tellOtherTabs("pictures", null);
    } finally {
      this.#show(pictures, removed);
    }
  }

  /** @param {Picture[]} pictures @param {Picture[]} removed */
  #show(pictures, removed) {
    for (const url of this.#urls.values()) URL.revokeObjectURL(url);
    this.#urls.clear();
    this.shown = [...pictures].sort((a, b) => a.rank - b.rank);
    this.removed = removed;
    const rules = this.shown.map(
      (picture) => `${UNLESS_EDITING} .rank-${Number(picture.rank)} {
        --picture: url(${this.urlOf(picture)});
        image-rendering: ${picture.isPixelArt ? "pixelated" : "auto"};
      }
      ${UNLESS_EDITING} .rank-${Number(picture.rank)} span {
        visibility: var(--number);
        color: #fff;
        text-shadow: var(--number-outline);
      }`,
    );
    this.#style.textContent = rules.join("\n");
    this.changed.publish();
  }
}
