// The pictures on the tiles: the player's own, or those of `serve --tiles`.

import { Topic } from "../async.js";
import { counted, make } from "../dom.js";
import { servedPictures } from "../engine/transport.js";
import { result, transact } from "../store/database.js";
import { notify } from "../view/notices.js";
import { assignPictures } from "./picture-files.js";

/** @import { Picture, PictureFile } from "./picture-files.js" */

/**
 * As stored. The server's folder has a set of its own, so that using one never costs the player's own pictures.
 * `seen` lists the folder's files that have been taken in, so that one which the player removed stays removed.
 * @typedef {{ version: 1, pictures: Picture[], seen?: string[] }} PictureSet
 */

const MAX_NAMED = 8;

export class Pictures {
  /** @type {Topic} */
  changed = new Topic();
  /** @type {Topic<unknown>} */
  failed = new Topic();
  /** In the order of their tiles. @type {(Picture & { url: string })[]} */
  shown = [];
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

  /** @param {number} [rank] By default, all of them. */
  remove(rank) {
    return this.#enqueue(async () => {
      const restore = this.#restoreAction();
      await this.#keep(rank ? this.shown.filter((picture) => picture.rank !== rank) : []);
      notify("pictures", rank ? "The picture was removed." : "All pictures were removed.", { action: restore });
    });
  }

  /** Resolves once every change asked for so far has been tried. */
  settled() {
    return this.#queue;
  }

  #restoreAction() {
    const before = this.shown;
    return { label: "Restore", run: () => this.#enqueue(() => this.#keep(before)) };
  }

  /** Each job starts from what is stored, which another tab may have changed. @param {() => Promise<void>} job */
  #enqueue(job) {
    const refresh = async () => {
      /** @type {PictureSet | undefined} */
      const stored = await transact("readonly", ({ values }) => result(values.get(this.#key))).catch(() => undefined);
      if (stored?.version !== 1 || this.#isUnsaved) return;
      this.#seen = stored.seen ?? [];
      this.#show(stored.pictures);
    };
    return (this.#queue = this.#queue
      .then(refresh)
      .then(job)
      .catch((error) => this.failed.publish(error)));
  }

  /** @param {PictureFile[]} files @param {Picture[]} kept */
  async #take(files, kept) {
    const { pictures, added, unreadable, leftOver } = await assignPictures(files, kept);
    const more = unreadable.length > MAX_NAMED ? ` and ${unreadable.length - MAX_NAMED} more` : "";
    const report = [
      added > 0 ? `${counted(added, "picture")} added.` : "No picture was added: use PNG, JPEG, WebP, GIF or SVG.",
      unreadable.length > 0 ? `Unreadable, or over 64 MB: ${unreadable.slice(0, MAX_NAMED).join(", ")}${more}.` : "",
      leftOver > 0 ? `No tile was left for ${leftOver} more.` : "",
    ];
    const action = pictures.length < this.shown.length + added && added > 0 ? this.#restoreAction() : undefined;
    try {
      if (added > 0) await this.#keep(pictures);
    } finally {
      notify("pictures", report.join(" ").trim(), { sticky: unreadable.length > 0, action });
    }
  }

  /** @param {Picture[]} pictures */
  async #keep(pictures) {
    const plain = pictures.map(({ rank, name, type, bytes, source }) => ({ rank, name, type, bytes, source }));
    const set = /** @satisfies {PictureSet} */ ({ version: 1, pictures: plain, seen: this.#seen });
    this.#isUnsaved = true;
    try {
      await transact("readwrite", async ({ values }) => {
        const old = await result(values.get(this.#key));
        if (old !== undefined && old?.version !== 1) values.put(old, `${this.#key} unreadable ${Date.now()}`);
        values.put(set, this.#key);
      });
      this.#isUnsaved = false;
    } finally {
      this.#show(plain);
    }
  }

  /** @param {Picture[]} pictures */
  #show(pictures) {
    for (const { url } of this.shown) URL.revokeObjectURL(url);
    this.shown = pictures
      .map((picture) => ({ ...picture, url: URL.createObjectURL(new Blob([picture.bytes], { type: picture.type })) }))
      .sort((a, b) => a.rank - b.rank);
    const rules = this.shown.map(({ rank, url }) => `.rank-${Number(rank)} { --picture: url(${url}); }`);
    const pictured = this.shown.map(({ rank }) => `.rank-${Number(rank)} span`).join();
    const number = "visibility: var(--number); color: #fff; text-shadow: var(--number-outline);";
    this.#style.textContent = pictured && `${rules.join("\n")}\n${pictured} { ${number} }`;
    this.changed.publish();
  }
}
