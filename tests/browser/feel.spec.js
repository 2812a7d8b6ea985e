import { cycle, expect, test } from "./support/game.js";
import { swipe } from "./support/swipe.js";

const LONE_TILE = "?board=0000030000000000";
const MOVED = { up: /^.3/, right: /^.{7}3/, down: /^.{13}3/, left: /^.{4}3/ };

const sendKey = (page, init) => page.evaluate((init) => dispatchEvent(new KeyboardEvent("keydown", init)), init);

test("Classic has the original's sizes and colours", async ({ game, page }) => {
  for (const [width, board, cell, gap, text] of [
    [1280, 500, 106.25, 15, 55],
    [320, 280, 57.5, 10, 35],
  ]) {
    await page.setViewportSize({ width, height: 900 });
    await game.open("?board=136b000000000000");
    const [frame, first] = [
      await page.locator("#board").boundingBox(),
      await page.getByRole("gridcell").first().boundingBox(),
    ];
    expect([frame.width, frame.height, first.width, first.x - frame.x]).toEqual(
      [board, board, cell, gap].map((size) => expect.closeTo(size, 0)),
    );
    expect(Math.abs(Number.parseFloat(await game.style(".rank-1", "fontSize")) - text)).toBeLessThan(1);
  }
  const colors = ["html", "#board", ".rank-1", ".rank-6", ".rank-11"].map((part) =>
    game.style(part, "backgroundColor"),
  );
  expect((await Promise.all(colors)).join()).toBe(
    "rgb(250, 248, 239),rgb(187, 173, 160),rgb(238, 228, 218),rgb(246, 94, 59),rgb(237, 194, 46)",
  );
});

test("200 keys 10 ms apart end on the same board as the same keys pressed slowly @static @one-screen", async ({
  game,
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const keys = cycle(200);
  await game.open("?seed=5&size=5");
  await page.evaluate(async (keys) => {
    for (const code of keys) {
      dispatchEvent(new KeyboardEvent("keydown", { code }));
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  }, keys);
  await expect.poll(() => game.moves()).toBeGreaterThan(190);
  const fast = [await game.settled(), await game.moves()];
  const picture = await page.locator(".tile:not(.merging)").evaluateAll((tiles) => {
    const cells = Array(25).fill(0);
    for (const { style, textContent } of tiles)
      cells[5 * style.getPropertyValue("--y") + +style.getPropertyValue("--x")] = Math.log2(textContent);
    return cells.map((rank) => rank.toString(36)).join("");
  });
  expect(picture).toBe(fast[0]);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await game.open("?seed=6");
  await game.play(1);
  await game.open("?seed=5&size=5");
  expect([await game.pressSlowly(keys), await game.moves()]).toEqual(fast);
});

test("arrows, WASD and HJKL go by the key's place, with Caps Lock and on any layout @one-screen", async ({
  game,
  page,
}) => {
  await game.open(LONE_TILE);
  for (const [direction, code, key] of [
    ["up", "KeyW", "z"],
    ["left", "KeyA", "A"],
    ["down", "KeyS", "ы"],
    ["right", "KeyD", "e"],
    ["left", "KeyH", "h"],
    ["down", "KeyJ", "J"],
    ["up", "KeyK", "k"],
    ["right", "KeyL", "n"],
  ]) {
    await sendKey(page, { code, key });
    await game.expectBoard(MOVED[direction]);
    await game.press(["u"]);
    await expect.poll(() => game.moves()).toBe(0);
  }
});

test("keys leave the board alone while a modifier is held or a field has the focus @one-screen", async ({
  game,
  page,
}) => {
  await game.open(LONE_TILE);
  for (const held of ["ctrlKey", "altKey", "metaKey", "shiftKey"])
    await sendKey(page, { code: "KeyW", key: "w", [held]: true });
  await game.inPanel("Watch the AI", () => page.locator("#player-budget input").press("ArrowDown"));
  await game.inPanel("Settings", () => game.showAdvanced().then(() => game.field("Seed").pressSequentially("wasdr")));
  expect(await game.settled()).toBe("0000030000000000");
});

test("a control that was clicked gives the keys back to the game @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.button("New Game").click();
  const opening = await game.settled();
  await game.press([" ", "Enter"]);
  expect(await game.settled()).toBe(opening);

  await game.menu("Watch the AI");
  for (const id of ["speed", "player", "pause-at"]) {
    await game.open(LONE_TILE);
    const control = page.locator(`#${id}`);
    await control.click();
    // A list is closed again with nothing chosen, which is no change event.
    if (id === "speed") await control.click();
    else await page.keyboard.press("Escape");
    const value = await control.inputValue();
    await game.press(["ArrowDown"]);
    await game.expectBoard(MOVED.down);
    await expect(control).toHaveValue(value);
    await game.press(["u"]);
    await expect.poll(() => game.moves()).toBe(0);
  }

  // Someone who has come by keyboard still works the control.
  await page.locator("#speed").focus();
  await game.press(["Tab", "Shift+Tab", "End"]);
  await expect(page.locator("#speed-text")).toHaveText("As fast as it can");
});

test("a swipe that goes on after the last move does not press Play again @phone", async ({ game, page, hasTouch }) => {
  await game.open("?board=1212212112132144");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await game.press(["ArrowLeft"]);
  await expect(page.getByRole("status")).toContainText("Game over");
  await page.clock.runFor(50);
  const { x, y, width, height } = await game.button("Play again").boundingBox();
  const [pointer, middle] = [hasTouch ? "touch" : "mouse", { x: x + width / 2, y: y + height / 2 }];
  await swipe(page, pointer, middle, [4, 0]);
  await page.clock.runFor(2000);
  await swipe(page, pointer, middle, [12, 0]);
  await page.clock.resume();
  expect(await game.settled()).toMatch(/^121221211213215[12]$/);
  await game.button("Play again").click();
  await expect(game.score).toHaveText("0");
});

for (const [pointer, screen] of Object.entries({ touch: "@phone", pen: "@phone", mouse: "@desktop" })) {
  test(`a ${pointer} swipe moves once, on the board and under it, and scrolls nothing ${screen}`, async ({
    game,
    page,
  }) => {
    await game.open(LONE_TILE);
    const board = await page.locator("#board").boundingBox();
    const x = board.x + board.width / 2;
    const [onBoard, under] = [
      { x, y: board.y + 100 },
      { x, y: (await page.locator("#toolbar").boundingBox()).y - 20 },
    ];
    for (const [direction, from, drag] of [
      ["down", onBoard, [5, 150]],
      ["left", onBoard, [-14, 3]],
      ["up", under, [0, -120]],
      ["right", under, [90, -9]],
    ]) {
      await swipe(page, pointer, from, drag);
      await game.expectBoard(MOVED[direction]);
      expect(await game.moves()).toBe(1);
      await game.button("Undo").click();
      await expect.poll(() => game.moves()).toBe(0);
    }
    await swipe(page, pointer, { x: board.x + 5, y: board.y - 25 }, [0, 200]);
    expect(await game.settled()).toBe("0000030000000000");
    expect(await page.evaluate(() => [scrollY, visualViewport.scale, String(getSelection())])).toEqual([0, 1, ""]);
    expect(await game.style("html", "overscrollBehaviorY")).toBe("none");
  });
}

test("the board and every control fit the screen, from 320 px to a desktop and either way up", async ({
  game,
  page,
}) => {
  for (const size of ["4", "8x2", "2x8"]) {
    await game.open(`?size=${size}&board=hh${"0".repeat(14)}`);
    await game.press(["ArrowLeft"]);
    for (const [width, height] of [
      [320, 480],
      [320, 568],
      [568, 320],
      [390, 844],
      [844, 390],
      [768, 1024],
      [900, 560],
      [1280, 720],
      [1920, 1080],
    ]) {
      await page.setViewportSize({ width, height });
      const outside = await page.locator("#board, .score-box, #game button:visible").evaluateAll((parts) =>
        parts
          .filter((part) => {
            const { left, top, right, bottom } = part.getBoundingClientRect();
            return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
          })
          .map((part) => part.id),
      );
      expect(
        [outside, await page.evaluate(() => document.documentElement.scrollWidth)],
        `${size} at ${width}×${height}`,
      ).toEqual([[], width]);
    }
  }
});

test("every action has a control to tap, and a phone's panels are sheets that scroll @smoke", async ({
  game,
  page,
  hasTouch,
}) => {
  const press = (name) => game.button(name)[hasTouch ? "tap" : "click"]();
  await game.open("?seed=7");
  for (const name of ["More", "Watch the AI", "Start the AI"]) await press(name);
  await expect.poll(() => game.moves()).toBeGreaterThan(1);
  await press("Pause");
  if (hasTouch) await press("Close");
  const board = await game.settled();
  await press("Undo");
  expect(await game.settled()).not.toBe(board);
  await press("More");
  await press("Redo");
  await game.expectBoard(board);
  await press("Settings");
  await page.getByText("After the game by").scrollIntoViewIfNeeded();
  expect(await page.locator("#settings .body").evaluate((body) => body.scrollTop)).toBeGreaterThan(0);
  const [sheet, screen] = [await page.locator("#settings").boundingBox(), page.viewportSize()];
  expect(sheet.width === screen.width && sheet.y > 0).toBe(hasTouch);
  await press("Close");
  await press("New Game");
  await expect.poll(() => game.moves()).toBe(0);
});

test("numbers fit their tile on every size, and are shortened past seven digits @phone", async ({ game, page }) => {
  for (const side of [2, 4, 6, 8]) {
    await game.open(`?size=${side}&board=${"nohk47acez".padEnd(64, "0").slice(0, side * side)}`);
    const spills = await page
      .locator(".tiles .face")
      .evaluateAll((faces) =>
        faces.filter((face) => face.firstChild.offsetWidth > face.offsetWidth - 1).map((face) => face.textContent),
      );
    expect(spills).toEqual([]);
    await expect(page.locator(".tiles .rank-23")).toHaveText("8388608");
    await expect(page.locator(".tiles .rank-24")).toHaveText("17M");
    await expect(page.getByRole("gridcell").nth(1)).toHaveText("16777216");
  }
});

test("animation obeys its setting, remembers it, and gives way to reduced motion", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const slideLength = async () => {
    await game.open(LONE_TILE);
    await game.press(["ArrowUp"]);
    return game.style(".slide", "animationDuration");
  };
  await game.open();
  for (const [speed, length] of [
    ["Fast", "0.05s"],
    ["Off", "0s"],
    ["Slow", "0.2s"],
  ]) {
    await game.choose("Animation", speed);
    expect(await slideLength()).toBe(length);
  }
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await slideLength()).toBe("0s");
});
