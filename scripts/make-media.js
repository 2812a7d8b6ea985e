// Makes the README's pictures and the site's icons from the real page. It needs the release binary and ImageMagick.
//
//     cargo build --release && node scripts/make-media.js

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { chromium } from "@playwright/test";

import { serve } from "../tests/browser/support/binary.js";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { GamePage } from "../tests/browser/support/game.js";
import { arenaGame } from "../tests/browser/support/records.js";

const MOVES_SHOWN = 18;
const FRAME_TIMES_MS = [35, 70, 140, 210, 600];

const scratch = mkdtempSync(path.join(tmpdir(), "twenty48-"));
const [server, browser] = [await serve(), await chromium.launch(launchOptions)];
let shots = 0;

/** @param {number} width @param {number} height */
const openPage = async (width, height) =>
  new GamePage(await browser.newPage({ viewport: { width, height } }), server.url);

/** @param {GamePage} game @param {{ x: number, y: number, width: number, height: number }} [clip] */
async function shoot(game, clip) {
  const file = path.join(scratch, `${shots++}.png`);
  await game.page.screenshot({ path: file, clip });
  return file;
}

async function filmTheAi() {
  const game = await openPage(1280, 800);
  await game.open();
  await game.menu("Watch the AI");
  const lines = arenaGame("--seed 7 --stop-at 4096").text.trimEnd().split("\n");
  await game.importGame(lines.slice(0, -MOVES_SHOWN).join("\n"));
  await game.button("Dismiss").first().click();
  await game.page.mouse.move(0, 0);
  await game.settled();
  // Animations are held and wound on by hand, so that the film does not depend on the machine's speed.
  await game.page.addStyleTag({ content: "#game * { animation-play-state: paused !important }" });
  const frames = [];
  for (let move = 0; move < MOVES_SHOWN; move++) {
    await game.press(["n"]);
    await game.settled();
    for (const time of FRAME_TIMES_MS) {
      await game.page.evaluate((time) => document.getAnimations().forEach((one) => (one.currentTime = time)), time);
      frames.push(await shoot(game, { x: 370, y: 0, width: 880, height: 760 }));
    }
  }
  const film = [
    "-delay",
    "6",
    ...frames,
    "-delay",
    "200",
    frames.at(-1),
    "-resize",
    "75%",
    "+dither",
    "-layers",
    "Optimize",
  ];
  execFileSync("convert", [...film, "docs/media/ai.gif"]);
}

async function showTheThemes() {
  const game = await openPage(320, 510);
  await game.open("?board=0012654378a9edcb");
  const pictures = [];
  for (const theme of ["Classic", "Tokyo Night", "Dracula", "Tortoise", "High contrast"]) {
    await game.choose("Theme", theme);
    await game.page.mouse.move(0, 0);
    await game.settled();
    pictures.push(await shoot(game));
  }
  execFileSync("convert", [...pictures, "+append", "-strip", "docs/media/themes.png"]);
}

async function showAReview() {
  const game = await openPage(860, 800);
  await game.open();
  await game.importGame(arenaGame("--level casual --seed 1").text);
  await game.page.locator("#veil-review").click();
  await game.page.getByText("Accuracy").first().waitFor();
  await game.page.locator("#review-progress").waitFor({ state: "hidden" });
  await game.page.mouse.move(0, 0);
  await game.settled();
  execFileSync("convert", [await shoot(game), "-strip", "docs/media/review.png"]);
}

async function drawTheIcons() {
  for (const size of [192, 512]) {
    const { page } = await openPage(size, size);
    await page.goto(`${server.url}icon.svg`);
    await page.screenshot({ path: `site-files/icon-${size}.png`, omitBackground: true });
  }
}

try {
  await filmTheAi();
  await showTheThemes();
  await showAReview();
  await drawTheIcons();
} finally {
  await browser.close();
  await server.stop();
  rmSync(scratch, { recursive: true });
}
