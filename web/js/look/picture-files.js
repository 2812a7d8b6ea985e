// Turns people's picture files into tile pictures.

import { MAX_RANK } from "../view/tile.js";
import { redraw } from "./drawing.js";

/** @import { PictureFile } from "../system.js" */

// `source` tells apart the files of the server's folder, and their versions.
/** @typedef {{ rank: number, name: string, type: string, bytes: ArrayBuffer, isPixelArt?: boolean, source?: string }} Picture */

const MAX_FILE_BYTES = 64 << 20;

const naturalOrder = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** Hidden files include the "._2.png" that macOS leaves beside each picture. @param {string} name */
export const isPictureName = (name) => /^[^.].*\.(png|jpe?g|jfif|webp|gif|svg|avif|heic|bmp)$/i.test(name);

/** The rank of the tile that a file such as "2048.JPG" is named for, or 0. @param {string} name */
function namedRank(name) {
  const rank = Math.log2(Number(name.match(/^([1-9]\d*)\.\w+$/)?.[1]));
  return Number.isInteger(rank) && rank <= MAX_RANK ? rank : 0;
}

/** Whatever tiles they are on. @param {Picture} a @param {Picture} b */
export function isSamePicture(a, b) {
  if (a.name !== b.name || a.bytes.byteLength !== b.bytes.byteLength) return false;
  const others = new Uint8Array(b.bytes);
  return a.bytes === b.bytes || new Uint8Array(a.bytes).every((byte, index) => byte === others[index]);
}

/**
 * Adds files to the pictures in `kept`. A file named for a tile takes it, and the others take the free tiles in
 * natural order. Files that are not pictures are passed over, and named unless they are hidden.
 * @param {PictureFile[]} files @param {Picture[]} kept
 */
export async function assignPictures(files, kept) {
  const sorted = files.filter(({ name }) => isPictureName(name)).sort((a, b) => naturalOrder.compare(a.name, b.name));
  // 1.jpg, 2.jpg, 3.jpg is a numbered series, in which "2" does not mean the tile.
  const isSeries = ["1", "3"].every((number) => sorted.some(({ name }) => name.startsWith(`${number}.`)));
  const wanted = (/** @type {PictureFile} */ file) => (isSeries ? 0 : namedRank(file.name));
  const byRank = new Map(kept.map((picture) => [picture.rank, picture]));
  const added = new Set();
  /** @type {string[]} */
  const unreadable = [];
  let leftOver = 0;

  for (const file of [...sorted.filter(wanted), ...sorted.filter((file) => !wanted(file))]) {
    let rank = wanted(file);
    if (rank === 0 || added.has(rank)) for (rank = 1; byRank.has(rank);) rank++;
    if (rank > MAX_RANK) {
      leftOver++;
      continue;
    }
    try {
      if (file.size > MAX_FILE_BYTES) throw new Error("too large");
      byRank.set(rank, { rank, name: file.name, source: file.source, ...(await redraw(file.name, await file.read())) });
      added.add(rank);
    } catch {
      unreadable.push(file.name);
    }
  }
  const skipped = files.map(({ name }) => name).filter((name) => !isPictureName(name) && !name.startsWith("."));
  return { pictures: [...byRank.values()], added: added.size, unreadable, skipped, leftOver };
}
