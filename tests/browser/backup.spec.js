import { readFileSync } from "node:fs";

import { expect, GamePage, test } from "./support/game.js";
import { pixels, RED_GIF } from "./support/pictures.js";
import { storage } from "./support/storage.js";

const FROZEN = readFileSync("tests/data/backup-v1.json", "utf8");

/** Stamps and the order of games are each browser's own, and `end` is worked out from the moves. */
function contentsOf(text) {
  const { games, ...rest } = JSON.parse(text, (key, value) => (["stamp", "end"].includes(key) ? undefined : value));
  return {
    practice: [],
    damaged: [],
    ...rest,
    bests: rest.bests.sort(),
    games: games.sort((a, b) => a.summary.id.localeCompare(b.summary.id)),
  };
}

async function otherBrowser(game, browser) {
  const other = new GamePage(await (await browser.newContext()).newPage(), game.url);
  await other.open();
  return other;
}

test("a backup of version 1 gives an empty browser all that it holds, once @static", async ({ game, page }) => {
  await game.open();
  await game.restore(FROZEN, "Restored 2 games, 1 theme and 1 picture.");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(16, 32, 48)");
  const edited = `\ufeff${JSON.stringify(JSON.parse(FROZEN), null, 2)}\r\n`;
  for (const bytes of [Buffer.from(edited), Buffer.from(edited, "utf16le"), Buffer.from(edited, "utf16le").swap16()])
    await game.restore(bytes, "Restored 0 games, 0 themes and 0 pictures. Already here: 2 games.");
  await game.reload();
  // The other best score is that of a game.
  const bests = [["4x4 2:90,4:10 2048 helped", 5000]];
  expect(contentsOf(await game.backUp())).toEqual({ ...contentsOf(FROZEN), bests });
  await game.open("?size=3&goal=512");
  await expect(page.locator("#best")).toHaveText("8");
  await game.open("?board=1000000000000000");
  await expect.poll(() => pixels(page, 1, [[0.1, 0.1]])).toEqual(["red"]);
});

test("a game that went on elsewhere is brought up to date, and one that went on in both places is kept twice @one-screen", async ({
  game,
  browser,
}) => {
  await game.open("?seed=7");
  await game.play(5);
  const other = await otherBrowser(game, browser);
  await other.restore(await game.backUp(), "Restored 1 game,");
  await expect.poll(() => other.moves()).toBe(5);
  const later = await other.play(4);
  await game.restore(await other.backUp(), "Restored 1 game,");
  await game.expectBoard(later);

  await game.pressSlowly(["ArrowUp", "ArrowRight", "ArrowDown"], { limit: 1 });
  await other.play(3);
  const forked = await other.backUp();
  await game.restore(forked, "Restored 1 game,");
  await game.restore(forked, "Already here: 1 game.");
  expect(
    contentsOf(await game.backUp())
      .games.map(({ summary }) => summary.length)
      .sort(),
  ).toEqual([10, 12]);
  await other.page.context().close();
});

test("what is here stays: its settings, its theme of the same name, and its picture @one-screen", async ({ game }) => {
  const own = JSON.parse(FROZEN);
  own.themes[0].colors.page = "#202020";
  own.pictures[0] = { ...own.pictures[0], name: "mine.gif", type: "image/gif", base64: RED_GIF.toString("base64") };
  await game.open();
  await game.restore(JSON.stringify({ ...own, games: [], settings: { tempo: 2 } }), "1 theme and 1 picture");
  await game.restore(
    JSON.stringify({ ...JSON.parse(FROZEN), settings: { tempo: 0, warnings: true } }),
    "1 theme and 1 picture",
  );
  const { themes, pictures, settings } = JSON.parse(await game.backUp());
  expect(themes.map(({ name }) => name)).toEqual([own.themes[0].name, `${own.themes[0].name} 2`]);
  expect([pictures.map(({ name }) => name), settings]).toEqual([["mine.gif"], { tempo: 2, warnings: true }]);
});

test("a cut, foreign or newer file changes nothing and says why @one-screen", async ({ game }) => {
  await game.open();
  const [before, whole] = [await game.backUp(), JSON.parse(FROZEN)];
  const spoilt = (changes) => JSON.stringify({ ...whole, ...changes });
  for (const [text, cause] of [
    [FROZEN.slice(0, -200), "it is cut short or damaged"],
    ["", "it is empty"],
    ["null", "it is not a backup of twenty48"],
    [readFileSync("tests/data/theme-v1.json"), "it is not a backup of twenty48"],
    [spoilt({ version: 2 }), "it needs a newer twenty48"],
    [spoilt({ games: [null] }), "its games are damaged"],
    [spoilt({ themes: [{ ...whole.themes[0], veilOpacity: "1; color: red" }] }), "its themes are damaged"],
    [spoilt({ pictures: [{ ...whole.pictures[0], base64: "?" }] }), "its picture 2.gif is damaged"],
    [spoilt({ pictures: [{ ...whole.pictures[0], base64: "abcd".repeat(5 << 20) }] }), "its picture 2.gif is damaged"],
    [spoilt({ themes: [{ ...whole.themes[0], name: "a".repeat(3e6) }] }), "a theme's name has at most 40 characters"],
    [spoilt({ settings: { seed: "1".repeat(3e6) } }), "settings are at most 64 KiB"],
  ]) {
    await game.restore(text, `b.json was not restored: ${cause}.`);
  }
  expect(await game.backUp()).toBe(before);
  const [first, second] = whole.games;
  await game.restore(
    spoilt({ games: [{ ...first, steps: first.steps.slice(3) }, second] }),
    /Restored 1 game.*Left out: 1 damaged game/,
  );
});

test("two tabs that restore one backup at once add each game once @one-screen", async ({ game, page }) => {
  const whole = JSON.parse(FROZEN);
  const [{ summary, steps }] = whole.games;
  const games = Array.from({ length: 30 }, (_, seed) => ({
    summary: { ...summary, id: `game-${seed}`, setup: { ...summary.setup, seed } },
    steps,
  }));
  await game.open();
  const text = JSON.stringify({ ...whole, games });
  await Promise.all([game, await game.openTab()].map((tab) => tab.restore(text, "Restored")));
  expect((await storage(page)).games.filter(([, { length }]) => length > 0)).toHaveLength(30);
});

test("a damaged game travels in a backup as it was found @one-screen", async ({ game, page, browser }) => {
  const [found, chunk] = [{ version: 1, state: "lost" }, "0a10b1"];
  await game.open();
  await storage(page, { games: [["spoilt", found]], chunks: [[["spoilt", 0], chunk]] });
  const other = await otherBrowser(game, browser);
  await other.restore(await game.backUp(), "Kept as found: 1 damaged game.");
  expect(await storage(other.page)).toMatchObject({
    games: expect.arrayContaining([["spoilt", found]]),
    chunks: [[["spoilt", 0], chunk]],
  });
  await other.page.context().close();
});

test("a restore that the browser has not stored says so @one-screen", async ({ game, page }) => {
  await game.open();
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await game.restore(FROZEN, "Only part of b.json was restored: the browser would not store its settings and themes");
});
