import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";

import { contrast } from "../../../web/js/look/theme.js";

export const HOSTILE_SVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">
  <script>window.ran = top.ran = true</script><rect width="2" height="1" fill="blue"/></svg>`;

export async function writeFolder(testInfo, files) {
  const folder = testInfo.outputPath("pictures");
  await mkdir(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) await writeFile(path.join(folder, name), bytes);
  return folder;
}

/** A picture of equal upright stripes. */
export async function stripes(page, type, width, height, colors) {
  const url = await page.evaluate(
    ([type, width, height, colors]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const context = canvas.getContext("2d");
      for (const [index, color] of colors.entries()) {
        context.fillStyle = color;
        context.fillRect((index * width) / colors.length, 0, width / colors.length, height);
      }
      return canvas.toDataURL(`image/${type}`);
    },
    [type, width, height, colors],
  );
  return Buffer.from(url.split(",")[1], "base64");
}

/** Adds what a phone held upright does: EXIF orientation 6, "turn clockwise to show". */
export function heldUpright(jpeg) {
  const exif = "ffe10022457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000";
  return Buffer.concat([jpeg.subarray(0, 2), Buffer.from(exif, "hex"), jpeg.subarray(2)]);
}

export const RED_BMP = Buffer.from("424d1e000000000000001a0000000c00000001000100010018000000ff00", "hex");

export const RED_GIF = Buffer.from("47494638396101000100800000ff00000000002c00000000010001000002024401003b", "hex");

/** How many of its picture's pixels a tile has for each pixel of the screen. */
export const sharpness = (page, rank) =>
  page.locator(`.tiles .rank-${rank}`).evaluate(async (face) => {
    const image = Object.assign(new Image(), { src: getComputedStyle(face).backgroundImage.slice(5, -2) });
    await image.decode();
    return Math.min(image.naturalWidth, image.naturalHeight) / (face.offsetWidth * devicePixelRatio);
  });

/** The contrast between the darkest and the lightest pixel inside an element, clear of its border. */
export async function visibleContrast(locator) {
  const [darkest, lightest] = await locator.page().evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.filter = "grayscale(1)";
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(6, 6, image.width - 12, image.height - 12);
      const greys = data.filter((_, index) => index % 4 === 0).sort();
      return [greys[0], greys.at(-1)].map((grey) => `#${grey.toString(16).padStart(2, "0").repeat(3)}`);
    },
    [...(await locator.screenshot())],
  );
  return contrast(darkest, lightest);
}

/** The colours on screen at some points of a tile, each given as fractions of its width and height. */
export async function pixels(page, rank, points) {
  const shot = await page.locator(`.tiles .rank-${rank}`).screenshot();
  return page.evaluate(
    async ([bytes, points]) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return points.map(([x, y]) => {
        const channels = [...context.getImageData(x * image.width, y * image.height, 1, 1).data.slice(0, 3)];
        const pattern = channels.map((value) => (value > 235 ? 1 : value < 20 ? 0 : "?")).join("");
        return { 100: "red", "010": "lime", "001": "blue" }[pattern] ?? "other";
      });
    },
    [[...shot], points],
  );
}
