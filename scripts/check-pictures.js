// Usage: node scripts/check-pictures.js [FIRST_SEED [COUNT]]. Reads invented screenshots with the real binary, in the
// fonts that scripts/fetch-fonts.sh keeps from the trainer. Those that are misread are left in target/misread.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { twenty48 } from "../tests/browser/support/binary.js";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { screenshot } from "../tests/browser/support/screenshots.js";

const [FONTS, MISREAD] = ["target/fonts/unseen", "target/misread"];
const [first = 1_000_000, count = 500] = process.argv.slice(2).map(Number);

/** @param {string} path @param {{ rows: number, columns: number, cells: number[] }} truth */
function outcomeOf(path, { rows, columns, cells }) {
  /** @type {{ board: number[][], unsure: { row: number, column: number }[] }} */
  let read;
  try {
    read = JSON.parse(twenty48("hint", path, "--json", "--ai", "random"));
  } catch {
    return "refused";
  }
  const tiles = cells.map((rank) => rank && 2 ** rank);
  if (read.board.length === rows && read.board[0]?.length === columns && String(read.board) === String(tiles))
    return read.unsure.length > 0 ? "exact, with a mark" : "exact";
  return read.unsure.length > 0 ? "wrong, with a mark" : "wrong, with no mark";
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage();
const faces = readdirSync(FONTS).sort();
const fonts = faces.map((_, index) => `face${index}`);
for (const [index, face] of faces.entries()) {
  const source = `url(data:font/woff;base64,${readFileSync(`${FONTS}/${face}`, "base64")})`;
  await page.addStyleTag({ content: `@font-face { font-family: ${fonts[index]}; src: ${source} }` });
}
rmSync(MISREAD, { recursive: true, force: true });
mkdirSync(MISREAD);
/** @type {Record<string, number>} */
const counts = {};
for (let seed = first; seed < first + count; seed++) {
  const { file, ...truth } = await screenshot(page, seed, fonts);
  const path = `${MISREAD}/${file.name}`;
  writeFileSync(path, file.buffer);
  const outcome = outcomeOf(path, truth);
  counts[outcome] = (counts[outcome] ?? 0) + 1;
  if (outcome.startsWith("exact")) rmSync(path);
  else console.log(`${path}: ${outcome}`);
}
await browser.close();
console.log(counts);
