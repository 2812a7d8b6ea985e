// The page's main paths in Firefox and WebKit. tests/browser covers the rest, in Chromium.

import { readFileSync } from "node:fs";
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { PNG } from "pngjs";

import { twenty48 } from "../browser/support/binary.js";
import { arenaGame } from "../browser/support/records.js";
import { HOSTS, withPage } from "./support/page.js";
import { eventually } from "./support/wait.js";

const [RED, BLUE, BLACK, WHITE] = [
  [255, 0, 0],
  [0, 0, 255],
  [0, 0, 0],
  [255, 255, 255],
];
/** The classic theme's. */
const COLOUR_OF_256 = [0xed, 0xcc, 0x61];

/** A square PNG whose columns repeat these colours. */
function stripes(side, colours) {
  const picture = new PNG({ width: side, height: side });
  picture.data.fill(Buffer.from(colours.flatMap((colour) => [...colour, 255])));
  return PNG.sync.write(picture, { filterType: 0 });
}

async function openFromMenu(page, screen) {
  await page.click("[data-opens=more]");
  await page.click(`[data-goes=${screen}]`);
}

const TESTS = {
  async "a screenshot of the page itself becomes a board and an arrow"(page) {
    await page.open("?board=9876335847696547");
    // The first tiles grow into place.
    await eventually(async () =>
      assert.equal(await page.driver.executeScript(() => document.getAnimations().length), 0),
    );
    await eventually(async () =>
      assert.deepEqual(await page.colours(".tiles .rank-8", [[0.08, 0.2]]), [COLOUR_OF_256]),
    );
    const screenshot = PNG.sync.write(await page.browser.screenshot());
    await page.click("[data-opens=solve]");
    await page.visible("#editor-picture");
    await page.upload("#editor-picture", "board.png", screenshot);
    await page.visible("#editor-board .arrow");
    await page.expectText(
      "#editor-board",
      /^512\s*256\s*128\s*64\s*8\s*8\s*32\s*256\s*16\s*128\s*64\s*512\s*64\s*32\s*16\s*128$/,
    );
  },

  async "keys and a swipe move the tiles"(page) {
    await page.open("?board=0066000700000000&seed=1");
    await page.press("Left");
    await page.expectBoard(/^7...7/);
    await page.swipe(0, -100);
    await page.expectBoard(/^8/);
    assert.equal((await page.game()).score, 128 + 256);
    await eventually(async () =>
      assert.deepEqual(await page.colours(".tiles .rank-8", [[0.5, 0.15]]), [COLOUR_OF_256]),
    );
  },

  async "a game outlives a reload, and can still be undone"(page) {
    await page.open();
    const earlier = await page.play(7);
    const latest = await page.play(1);
    await page.reload();
    await page.expectGame(latest);
    await page.click("#undo");
    await page.expectGame(earlier);
  },

  async "a hint shows the move that the command line gives"(page) {
    const board = "9876335847696547";
    const [best] = JSON.parse(twenty48("hint", "--json", "--level", "casual", board)).moves;
    await page.open(`?board=${board}`);
    await page.click("#hint");
    await page.visible(`.hint-arrow .${best.direction}`);
    await page.expectText("#notices", new RegExp(`^${best.direction} keeps the chance of 2048`, "i"));
  },

  async "the AI plays until it is paused"(page) {
    await page.open("?seed=1#/ai");
    await page.visible("#play");
    await page.press("p");
    await eventually(async () => assert.ok((await page.game()).moves >= 10));
    await page.press("p");
    await page.expectText("#play", /Start/);
    await page.choose("#player", "monte-carlo");
    // The last move is drawn in the next frame.
    await page.driver.executeAsyncScript((done) => requestAnimationFrame(() => done()));
    const { moves } = await page.game();
    await page.click("#step");
    await eventually(async () => assert.equal((await page.game()).moves, moves + 1));
  },

  async "a review of an imported game agrees with the command line"(page) {
    await page.open();
    await openFromMenu(page, "games");
    const file = await page.upload("#import-game", "game.2048", arenaGame("--level novice --seed 2").text);
    const { accuracy, mistakes } = JSON.parse(twenty48("review", "--json", file));
    await page.visible("#veil-review");
    await page.press("v");
    await eventually(async () => {
      assert.equal(await page.driver.findElement({ css: "#review-progress" }).isDisplayed(), false);
      const shown = Number.parseFloat(await page.text("#accuracy"));
      assert.ok(Math.abs(shown - 100 * accuracy) <= 0.5, `${shown}% is shown for ${accuracy}`);
    });
    await page.expectText("#mistakes li", new RegExp(`Move ${mistakes[0].move}, ${mistakes[0].label}`));
    await page.visible("#graph-marks i");
  },

  async "pictures show on their tiles after a reload"(page) {
    await page.open("?board=1200000000000000");
    await openFromMenu(page, "settings");
    await page.upload("#add-pictures", "2.png", stripes(128, [...Array(64).fill(RED), ...Array(64).fill(BLUE)]));
    await page.visible("#picture-list li");
    const expectHalves = async () => {
      const points = [0.15, 0.85].map((x) => [x, 0.15]);
      assert.deepEqual(await page.colours(".tiles .rank-1", points), [RED, BLUE]);
    };
    await page.press("Escape");
    await eventually(expectHalves);
    await page.expectAddress("");
    await page.reload();
    await eventually(expectHalves);
  },

  async "Practice takes keys, keeps a solved puzzle, and solves an endgame"(page) {
    const enter = (place) => page.click(`#practice .menu li:nth-child(${place}) button`);
    const [{ moves }] = JSON.parse(readFileSync("web/js/practice/puzzles.json", "utf8")).puzzles;
    await page.open();
    await openFromMenu(page, "practice");
    await enter(3);
    await page.expectText("#practice .menu", /Easy/);
    await enter(1);
    await page.expectText(".drill .buttons", /Show the answer/);
    await page.press(moves[0][0].replace(/./, (initial) => initial.toUpperCase()));
    await page.expectText(".drill .verdict", /^Correct!/);
    await page.reload();
    await page.expectText(".drill .heading", /Solved: 1 of/);
    await page.press("Escape");
    await page.expectText("#practice .menu", /Medium/);
    await page.expectAddress("#/practice/puzzles");
    await page.driver.navigate().back();
    await page.expectText("#practice .menu", /1 solved/);
    await enter(4);
    await page.click("#practice .buttons button");
    await page.expectText(".drill .prompt", /^Make another 128/);
  },

  async "an address opens its screens, and Back closes one"(page) {
    await page.open("?seed=1#/settings/theme");
    await page.visible("#theme-editor");
    await page.expectAddress("#/settings/theme");
    // WebKit's Back skips the entries that a page made before it was touched, so the buttons go up from here.
    await page.click("#theme-editor .close");
    await page.expectAddress("#/settings");
    await page.click("#settings .close");
    await page.expectAddress("");

    await openFromMenu(page, "games");
    await page.click("#games [data-opens=editor]");
    await page.expectAddress("#/games/editor");
    for (const hash of ["#/games", ""]) {
      await page.driver.navigate().back();
      await page.expectAddress(hash);
    }
    await page.expectText("dialog[open]", /^$/);
  },

  async "a backup that was saved as UTF-16 is restored"(page) {
    const text = `\ufeff${readFileSync("tests/data/backup-v1.json", "utf8")}`;
    await page.open("#/games");
    await page.upload("#restore-backup", "backup.json", Buffer.from(text, "utf16le"));
    await page.expectText("#notices", /Restored 2 games/);
  },

  async "a large picture is shrunk without skipping pixels"(page) {
    await page.open("?board=1200000000000000");
    await openFromMenu(page, "settings");
    // Shrunk to a quarter in one step, it would lose its white columns.
    await page.upload("#add-pictures", "2.png", stripes(3072, [WHITE, BLACK, BLACK, BLACK]));
    await page.visible("#picture-list li");
    await page.press("Escape");
    const row = Array.from({ length: 40 }, (_, index) => [0.1 + index / 50, 0.15]);
    await eventually(async () => {
      const greys = (await page.colours(".tiles .rank-1", row)).map(([grey]) => grey);
      assert.ok(
        greys.every((grey) => Math.abs(grey - 255 / 4) < 20),
        `the tile is not dark grey: ${greys}`,
      );
    });
  },
};

export function testPageIn(Engine) {
  describe(Engine.name, () => {
    const browser = new Engine();
    before(() => browser.start());
    after(() => browser.stop());
    for (const host of Object.keys(HOSTS)) {
      for (const [name, body] of Object.entries(TESTS)) {
        test(`${host}: ${name}`, () => withPage(browser, host, name, body));
      }
    }
  });
}
