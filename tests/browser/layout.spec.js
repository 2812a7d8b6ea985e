// What is really on the screen.

import { expect, test } from "./support/game.js";
import { keepScreenshot } from "./support/look.js";
import { hiddenThings, overlap, SIZES } from "./support/visible.js";

const GAME = "#board, .score-box, .instructions, .intro button, #toolbar button";
/** Down is a blunder here. */
const TIDY = "a987345632120011";

/** Runs `look` at each size, with a function that takes a screenshot. */
async function atEverySize(page, name, look) {
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await test.step(`${name} at ${width}×${height}`, () =>
      look(() => keepScreenshot(page, `${name}-${width}x${height}`)));
  }
}

const expectAllInReach = async (page, fixed) => expect.soft(await hiddenThings(page, fixed)).toEqual([]);
const sideOf = async (page, selector) => (await page.locator(selector).boundingBox()).width;

/** Opens a game with warnings on, and with a notice that stays. */
async function openWithNotice(game, board) {
  await game.page.addInitScript(() =>
    localStorage.setItem("twenty48.settings", '{"version":1,"warnings":true,"tempo":""}'),
  );
  await game.open(`?board=${board}`);
  await expect(game.notices).toContainText("settings could not be read");
}

test("the first screen is the board, the score and how to play, in Clear Sans @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await page.evaluate(() => document.fonts.ready);
  const loaded = await page.evaluate(() => [...document.fonts].map(({ family, status }) => `${family} ${status}`));
  expect(loaded).toEqual(["Clear Sans loaded", "Clear Sans loaded"]);
  await atEverySize(page, "first", async (shoot) => {
    await expectAllInReach(page, GAME);
    const { width, height } = page.viewportSize();
    expect(await sideOf(page, "#board")).toBeGreaterThan(0.6 * Math.min(width, height, 800));
    expect(await page.locator("#toolbar").evaluate((bar) => bar.scrollWidth - bar.clientWidth)).toBe(0);
    expect(await page.locator("body").innerText()).not.toMatch(/avx|sse|neon|simd|monte-carlo/i);
    await shoot();
  });
});

test("a notice and a warning cover nothing, and can be read @one-screen", async ({ game, page }) => {
  await openWithNotice(game, TIDY);
  await game.press(["ArrowDown"]);
  await expect(game.notices.locator("p")).toHaveText([/^Move 1, mistake/, /settings/]);
  await atEverySize(page, "notices", async (shoot) => {
    await expectAllInReach(page, `${GAME}, .notice:first-child`);
    expect(await sideOf(page, "#board")).toBeGreaterThanOrEqual(200);
    await shoot();
  });
});

test("one short notice does not move the board @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await atEverySize(page, "still", async () => {
    const before = await page.locator("#board").boundingBox();
    await game.press(["v"]);
    await expect(game.notices).toContainText("no move to review");
    expect(await page.locator("#board").boundingBox()).toEqual(before);
    await game.button("Dismiss").click();
  });
});

test("a notice and a warning leave Follow along's board and buttons in view @one-screen", async ({ game, page }) => {
  await openWithNotice(game, TIDY);
  await game.press(["e"]);
  await game.button("Follow along").click();
  await page.locator("#follower-moves").getByRole("button", { name: "Down" }).click();
  await page.locator("#follower-board [aria-disabled=false]").first().click();
  await expect(game.notices.locator("p")).toHaveText([/^Move 1, mistake/, /settings/]);
  await expect(page.locator("#follower-step")).toContainText("Move 2.");
  await atEverySize(page, "follow", async (shoot) => {
    await expectAllInReach(page, "#follower-board, #follower .body button");
    await shoot();
  });
});

test("the question before help can be read and answered @one-screen", async ({ game, page }) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?daily=2026-12-26");
  await atEverySize(page, "question", async (shoot) => {
    await game.inPanel("Watch the AI", async () => {
      await page.locator("#show-values").check();
      await expect(page.locator(".notice", { hasText: "Help me" })).toBeInViewport({ ratio: 0.95 });
      await shoot();
      await page.locator("#show-values").uncheck();
    });
  });
});

test("the AI's panel leaves the whole board in view @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.press(["n"]);
  await expect(page.locator("#values .best")).toHaveCount(1);
  await atEverySize(page, "ai", (shoot) =>
    game.inPanel("Watch the AI", async () => {
      await expectAllInReach(page, "#play, #step, #values tr");
      const panel = await page.locator("#ai-sheet[open], #dock:visible").boundingBox();
      for (const part of ["#board", "#score"]) {
        await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
        expect(overlap(panel, await page.locator(part).boundingBox())).toBe(0);
      }
      await shoot();
    }),
  );
});

for (const size of ["8x2", "2x8", "4x4"]) {
  test(`the end of a game fits on a ${size} board @one-screen`, async ({ game, page }) => {
    const board = { "8x2": "aa34567812345678", "2x8": "aa34567856781234", "4x4": "aa34567812345678" }[size];
    await game.open(`?size=${size}&goal=2048&board=${board}`);
    await game.press(["ArrowLeft"]);
    await expect(page.locator("#veil")).toContainText("Game over");
    await expect(page.locator("#veil")).not.toHaveClass(/guarded/);
    await atEverySize(page, "veil", async (shoot) => {
      await expectAllInReach(page, `${GAME}, #veil button`);
      const frame = await page.locator("#board").boundingBox();
      for (const part of await page.locator("#veil, #veil :is(p, button):visible").all()) {
        const box = await part.boundingBox();
        expect(overlap(frame, box)).toBeGreaterThan(0.99 * box.width * box.height);
      }
      await shoot();
    });
  });
}

test("My games opens on the games, each with a picture of its board @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.play(10);
  await game.open(`?board=${TIDY}`);
  await game.menu("My games");
  await expect(game.listed("")).toHaveCount(2);
  await atEverySize(page, "games", async (shoot) => {
    await expectAllInReach(page, "#game-list li:first-child");
    expect(await sideOf(page, "li:first-child .thumbnail")).toBeGreaterThan(60);
    expect(await sideOf(page, "li:first-child .thumbnail .rank-10")).toBeGreaterThan(14);
    await shoot();
  });
});

test("the check of what is hidden finds a control that is covered, and text that is cut off @one-screen", async ({
  game,
  page,
}) => {
  await game.open();
  await page.addStyleTag({ content: "#toolbar { translate: 0 -200px } .instructions { translate: 0 900px }" });
  const faults = (await hiddenThings(page, GAME)).join("\n");
  expect(faults).toMatch(/^board .* is under/m);
  expect(faults).toMatch(/How to play.* is off the screen/);
});
