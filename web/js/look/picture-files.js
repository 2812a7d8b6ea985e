// Turns people's picture files into tile pictures.

import { make } from "../dom.js";
import { MAX_RANK } from "../view/tile.js";

// `source` tells apart the files of the server's folder, and their versions.
/** @typedef {{ rank: number, name: string, type: string, bytes: ArrayBuffer, source?: string }} Picture */
/** @typedef {{ name: string, size: number, read: () => Promise<Blob>, source?: string }} PictureFile */

const MAX_FILE_BYTES = 64 << 20;
/** More pixels than the largest tile has on the densest screen. */
const SHORT_SIDE = 768;
const LONG_SIDE = 4 * SHORT_SIDE;
/** Up to this size a GIF is kept as it is, so that it still moves. */
const MAX_ANIMATION_BYTES = 4 << 20;

const naturalOrder = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** Hidden files include the "._2.png" that macOS leaves beside each picture. @param {string} name */
export const isPictureName = (name) => /^[^.].*\.(png|jpe?g|webp|gif|svg|avif|heic)$/i.test(name);

/** The rank of the tile that a file such as "2048.JPG" is named for, or 0. @param {string} name */
function namedRank(name) {
  const rank = Math.log2(Number(name.match(/^([1-9]\d*)\.\w+$/)?.[1]));
  return Number.isInteger(rank) && rank <= MAX_RANK ? rank : 0;
}

/** Drawing turns a photo upright, and leaves of an SVG only its pixels. @param {PictureFile} file */
async function shrink({ name, size, read }) {
  if (size > MAX_FILE_BYTES) throw new Error("too large");
  const isSvg = /\.svg$/i.test(name);
  const blob = new Blob([await read()], { type: isSvg ? "image/svg+xml" : "" });
  const image = make("img", { src: URL.createObjectURL(blob) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  if (/\.gif$/i.test(name) && size <= MAX_ANIMATION_BYTES)
    return { type: "image/gif", bytes: await blob.arrayBuffer() };

  const [width, height] = [image.naturalWidth || SHORT_SIDE, image.naturalHeight || SHORT_SIDE];
  const scale = Math.min(
    SHORT_SIDE / Math.min(width, height),
    LONG_SIDE / Math.max(width, height),
    isSvg ? Infinity : 1,
  );
  const canvas = make("canvas", { width: Math.ceil(width * scale), height: Math.ceil(height * scale) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  const drawn = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!drawn) throw new Error("too large");
  return { type: drawn.type, bytes: await drawn.arrayBuffer() };
}

/**
 * Adds files to the pictures in `kept`. A file named for a tile takes it, and the others take the free tiles in
 * natural order. Files that are not pictures are passed over.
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
      byRank.set(rank, { rank, name: file.name, source: file.source, ...(await shrink(file)) });
      added.add(rank);
    } catch {
      unreadable.push(file.name);
    }
  }
  return { pictures: [...byRank.values()], added: added.size, unreadable, leftOver };
}
