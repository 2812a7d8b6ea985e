// Has the engine read a picture's board. The browser decodes the file.

import { make } from "../base/dom.js";
import { t } from "../base/language.js";
import * as engine from "../engine/engine.js";
import { CLASSIC, positionOf } from "../engine/boards.js";

/** @import { Seen } from "../engine/protocol.js" */

/** `view` is the board's part of the picture. @typedef {Extract<Seen, { outcome: "board" }> & { view: HTMLCanvasElement }} Screenshot */

/** As in crates/picture. */
const [MAX_MEGABYTES, MAX_MEGAPIXELS] = [64, 64];
/** A phone's screenshot is read as it is. A larger picture is shrunk to this, which leaves its digits clear. */
const READ_PIXELS = 4_000_000;
const VIEW_WIDTH = 400;
/** Enough to show a line of cells that was left out. */
const VIEW_MARGIN = 0.1;

/** @param {number} width @param {number} height */
function penFor(width, height) {
  const canvas = make("canvas", { width: Math.ceil(width), height: Math.ceil(height) });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.imageSmoothingQuality = "high";
  return pen;
}

/** @param {Blob} file */
async function draw(file) {
  if (file.size > MAX_MEGABYTES << 20) throw new Error(t("screenshot-file-limit", { limit: MAX_MEGABYTES }));
  // Without a type, the browser goes by the bytes. It knows the size before it has decoded the pixels.
  const image = make("img", { src: URL.createObjectURL(new Blob([file])) });
  await new Promise((onload) => Object.assign(image, { onload, onerror: onload }));
  URL.revokeObjectURL(image.src);
  const pixels = image.naturalWidth * image.naturalHeight;
  if (pixels === 0) throw new Error(t("screenshot-unreadable"));
  if (pixels > MAX_MEGAPIXELS * 1e6) throw new Error(t("screenshot-pixel-limit", { limit: MAX_MEGAPIXELS }));
  const scale = Math.min(1, Math.sqrt(READ_PIXELS / pixels));
  const pen = penFor(image.naturalWidth * scale, image.naturalHeight * scale);
  pen.drawImage(image, 0, 0, pen.canvas.width, pen.canvas.height);
  return pen;
}

/** @param {HTMLCanvasElement} picture @param {[number, number][]} corners */
function crop(picture, corners) {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const margin = VIEW_MARGIN * (Math.max(...xs) - Math.min(...xs));
  const [left, top] = [Math.max(0, Math.min(...xs) - margin), Math.max(0, Math.min(...ys) - margin)];
  const [right, bottom] = [
    Math.min(picture.width, Math.max(...xs) + margin),
    Math.min(picture.height, Math.max(...ys) + margin),
  ];
  const [width, height] = [right - left, bottom - top];
  const pen = penFor(VIEW_WIDTH, (VIEW_WIDTH * height) / width);
  pen.drawImage(picture, left, top, width, height, 0, 0, pen.canvas.width, pen.canvas.height);
  return pen.canvas;
}

/** It throws, with the cause, unless it finds one board. @param {Blob} file @returns {Promise<Screenshot>} */
export async function readScreenshot(file) {
  const pen = await draw(file);
  const seen = await engine.readPicture(pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height));
  if (seen.outcome === "board") return { ...seen, view: crop(pen.canvas, seen.corners) };
  const causes = {
    "no-board": t("no-board"),
    "several-boards": t("several-boards"),
    "board-too-large": t("board-too-large"),
  };
  throw new Error(causes[seen.outcome]);
}

/** The static site fetches its engines while the player is still choosing a picture. @param {AbortSignal} signal */
export function warmUp(signal) {
  const cells = Array.from({ length: 16 }, (_, cell) => Number(cell === 0));
  const requests = [
    engine.readPicture(new ImageData(1, 1)),
    engine.hint(positionOf({ setup: CLASSIC, cells }), "best", signal),
  ];
  void Promise.allSettled(requests);
}
