// Redraws a picture file at the size that a tile needs.

import { make } from "../base/dom.js";
import { readText } from "../base/files.js";

/** More pixels than the largest tile has on the densest screen. */
const SHORT_SIDE = 768;
/** Only the middle of a long strip fills a tile, so it is shrunk no more than a canvas demands. */
const LONG_SIDE = 16_384;
/** The largest canvas on iOS. */
const MAX_CANVAS_PIXELS = 4096 * 4096;
/** Up to this many pixels on its short side, a picture is enlarged without smoothing. */
const PIXEL_ART_SIDE = 64;
/** Up to this size a GIF is kept as it is, so that it still moves. */
const MAX_ANIMATION_BYTES = 4 << 20;

const SVG = "http://www.w3.org/2000/svg";
/** In an SVG with no size, 100% is this long, as it is across an image in a page. */
const SVG_VIEWPORT = 300;
/** How far from its origin such an SVG is searched for what it paints. */
const SVG_SEARCH_SIDE = 2048;

/** @param {Blob} blob */
export async function decode(blob) {
  const image = make("img", { src: URL.createObjectURL(blob) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

/** @param {CanvasImageSource} source @param {number} width @param {number} height */
function draw(source, width, height) {
  const context = /** @type {CanvasRenderingContext2D} */ (make("canvas", { width, height }).getContext("2d"));
  context.drawImage(source, 0, 0, width, height);
  return context;
}

/**
 * Browsers blend only neighbouring pixels, so any step of more than a half would skip some.
 * @param {HTMLImageElement} image @param {number} width @param {number} height @returns {HTMLCanvasElement}
 */
function drawByHalves(image, width, height) {
  const needsStep = 2 * width < image.naturalWidth && 4 * width * height <= MAX_CANVAS_PIXELS;
  return draw(needsStep ? drawByHalves(image, 2 * width, 2 * height) : image, width, height).canvas;
}

/** @param {Element} svg @param {number} width @param {number} height */
function decodeAtSize(svg, width, height) {
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  return decode(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }));
}

/** The smallest box round all that is painted. @param {ImageData} pixels */
function paintedBox({ data, width, height }) {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      left = Math.min(left, x);
      top = Math.min(top, y);
      right = Math.max(right, x + 1);
      bottom = y + 1;
    }
  }
  if (right === 0) throw new Error("nothing is painted");
  return { left, top, width: right - left, height: bottom - top };
}

/** Gives a size to an SVG that has none. It never joins the page, where its scripts could run. @param {Blob} blob */
async function decodeSvg(blob) {
  const parsed = new DOMParser().parseFromString(await readText(blob), "image/svg+xml");
  if (parsed.querySelector("parsererror")) throw new Error("it is not well-formed");
  const svg = parsed.documentElement;
  if (["width", "height"].every((name) => /^\s*[\d.]+[a-z]*\s*$/.test(svg.getAttribute(name) ?? "")))
    return decode(new Blob([blob], { type: "image/svg+xml" }));

  const [, , width, height] = (svg.getAttribute("viewBox")?.match(/[^\s,]+/g) ?? []).map(Number);
  if (width && height) return decodeAtSize(svg, (SHORT_SIDE * width) / height, SHORT_SIDE);

  svg.setAttribute("width", String(SVG_VIEWPORT));
  svg.setAttribute("height", String(SVG_VIEWPORT));
  svg.setAttribute("overflow", "visible");
  const frame = parsed.createElementNS(SVG, "svg");
  frame.append(svg);
  const side = SVG_SEARCH_SIDE;
  const box = paintedBox(draw(await decodeAtSize(frame, side, side), side, side).getImageData(0, 0, side, side));
  frame.setAttribute("viewBox", `${box.left} ${box.top} ${box.width} ${box.height}`);
  return decodeAtSize(frame, box.width, box.height);
}

/** Drawing turns a photo upright, and leaves of an SVG only its pixels. @param {string} name @param {Blob} blob */
export async function redraw(name, blob) {
  const isSvg = /\.svg$/i.test(name);
  // Without a type, the browser goes by the bytes, so a file with the wrong ending still opens.
  const image = await (isSvg ? decodeSvg(blob) : decode(new Blob([blob])));
  const sides = [image.naturalWidth, image.naturalHeight];
  const isPixelArt = !isSvg && Math.min(...sides) <= PIXEL_ART_SIDE;
  if (/\.gif$/i.test(name) && blob.size <= MAX_ANIMATION_BYTES)
    return { type: "image/gif", bytes: await blob.arrayBuffer(), isPixelArt };

  const scale = Math.min(SHORT_SIDE / Math.min(...sides), LONG_SIDE / Math.max(...sides), isSvg ? Infinity : 1);
  const canvas = drawByHalves(image, Math.ceil(image.naturalWidth * scale), Math.ceil(image.naturalHeight * scale));
  /** @type {Blob | null} */
  const drawn = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!drawn) throw new Error("too large");
  return { type: drawn.type, bytes: await drawn.arrayBuffer(), isPixelArt };
}
