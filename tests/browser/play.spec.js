import { cycle, expect, test } from "./support/game.js";

test("a new game has two tiles, and the arrow keys play it @smoke", async ({ game }) => {
  await game.open();
  await game.expectBoard(/^0*[12]0*[12]0*$/);
  await game.open("?seed=7");
  await game.expectBoard("0000100010000000");
  await game.press(["ArrowUp"]);
  await game.expectBoard("2000000000000001");
  await expect(game.score).toHaveText("4");
  await expect(game.page.locator("#best")).toHaveText("4");
});

test("tiles slide, merge and appear with the original's timings", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await game.open("?seed=7");
  await page.evaluate(() => {
    window.seen = new Set();
    addEventListener("animationstart", ({ animationName, target }) => {
      const { animationDelay, animationDuration } = getComputedStyle(target);
      window.seen.add(`${animationName} ${animationDelay} ${animationDuration}`);
    });
  });
  await game.press(["ArrowUp"]);
  await expect
    .poll(() => page.evaluate(() => [...window.seen]))
    .toEqual(expect.arrayContaining(["slide 0s 0.1s", "pop 0.1s 0.2s", "appear 0.1s 0.2s", "rise 0s 0.6s"]));
});

test("a tile keeps its element when it slides, and slides again @one-screen", async ({ game, page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await game.open("?board=5000000000000000&seed=1");
  const tile = await page.locator(".tile", { hasText: "32" }).elementHandle();
  await tile.evaluate((element) =>
    element.addEventListener("animationstart", ({ animationName }) => (element.dataset.log += ` ${animationName}`)),
  );
  for (const [index, key] of ["ArrowRight", "ArrowDown"].entries()) {
    await game.press([key]);
    await expect(page.locator(".tile", { hasText: "32" })).toHaveAttribute(
      "data-log",
      new RegExp(`( slide){${index + 1}}$`),
    );
  }
});

test("a move that moves nothing spawns nothing and is not counted", async ({ game }) => {
  await game.open("?seed=1&board=3221011000000000");
  await game.press(["ArrowDown"]);
  const without = await game.settled();
  await game.open("?seed=2");
  await game.play(1);
  await game.open("?seed=1&board=3221011000000000");
  await game.press(["ArrowUp", "ArrowUp", "ArrowDown"]);
  await game.expectBoard(without);
  expect(await game.moves()).toBe(1);
});

test("a full board plays on, and game over comes with the last move", async ({ game, page }) => {
  await game.open("?board=1212212112132144");
  await game.reload();
  await expect(page.locator("#veil")).toBeHidden();
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#verdict")).toHaveText("Game over!");
  expect(await game.board()).toMatch(/^121221211213215[12]$/);
  await game.button("Play again").click();
  await game.expectBoard(/^0*[12]0*[12]0*$/);
  await expect(game.score).toHaveText("0");
});

test("a win offers to keep going, once @phone", async ({ game, page }) => {
  await game.open("?board=aa00000000000000");
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#verdict")).toHaveText("You win!");
  await expect(game.button("Play again")).toBeVisible();
  await game.button("Keep going").click();
  await game.press(["ArrowDown"]);
  await expect.poll(() => game.moves()).toBe(2);
  await expect(page.locator("#veil")).toBeHidden();
});

test("a win waits to be seen, however soon the next key comes, and then sets the next aim", async ({ game, page }) => {
  await game.open("?goal=64&board=5500000000000000");
  await game.press(["ArrowLeft", "ArrowDown", "ArrowRight"]);
  await game.settled();
  await expect(page.locator("#veil")).toHaveCSS("opacity", "1");
  await expect(page.locator("#verdict")).toHaveText("You win!");
  await expect(page.locator(".intro p")).toHaveText("You won! Now for the 128 tile!");
  expect(await game.moves()).toBe(1);
  await game.press(["ArrowUp", "Enter", "ArrowDown"]);
  await expect.poll(() => game.moves()).toBe(2);
  await expect(page.locator("#veil")).toBeHidden();
});

test("the end of a won game names its largest tile @one-screen", async ({ game, page }) => {
  await game.open("?size=2x4&board=98766533");
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#veil")).toContainText(/Game over!\s+You made 512\./);
});

test("a link's rules come with a way back to the usual ones", async ({ game, page }) => {
  await game.open("?size=3x5&spawn=4:100");
  await game.button("New Game").click();
  await expect(game.notices).toContainText("This game has a 3×5 board and new tiles 4:100.");
  await game.button("Usual rules").click();
  await game.expectBoard(/^(?=.{16}$)0*[12]0*[12]0*$/);
  await expect(page.locator("#aim strong")).toHaveText("2048 tile!");
  await expect(game.notices).toBeEmpty();
});

test("winning with the last possible move shows both the win and the end", async ({ game, page }) => {
  await game.open("?board=aa34567812345678");
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#veil")).toContainText(/You win!\s+Game over/);
  await expect(game.button("Keep going")).toBeHidden();
});

for (const [before, after, points] of [
  ["ff", "g", "65536"],
  ["gg", "h", "131072"],
]) {
  test(`${points} is scored in full and survives a reload and the AI @static`, async ({ game, page }) => {
    await game.open(`?board=${before}00000000000000`);
    await game.press(["ArrowLeft"]);
    await expect(game.score).toHaveText(points);
    await game.reload();
    await game.expectBoard(new RegExp(`^${after}`));
    await expect(page.locator(".tiles").getByText(points)).toBeVisible();
    await game.press(["n"]);
    await expect.poll(() => game.moves()).toBe(2);
    expect(await game.board()).toContain(after);
  });
}

test("the address sets the rules, and a bad one is explained", async ({ game, page }) => {
  await game.open("?size=3x5&spawn=8:100&goal=64");
  await expect(page.getByRole("grid").getByRole("row")).toHaveCount(3);
  await game.expectBoard(/^(?=.{15}$)0*30*30*$/);
  await expect(page.locator("#aim strong")).toHaveText("64 tile!");
  const kept = await game.board();
  await game.open("?size=<b>9</b>");
  await expect(game.notices).toContainText('"<b>9</b>" is not a size');
  await game.expectBoard(kept);
});

test("a reload straight after a key keeps the game and the best score @static", async ({ game, page }) => {
  await game.open("?seed=3");
  await game.press(cycle(30));
  const [board, score] = [await game.settled(), await game.score.textContent()];
  await game.reload();
  expect(await game.settled()).toBe(board);
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { code: "ArrowRight" }));
    setTimeout(() => location.reload());
  });
  await reloaded;
  await game.ready();
  expect(await game.board()).not.toBe(board);
  await game.button("New Game").click();
  await expect(game.score).toHaveText("0");
  await game.reload();
  expect(Number(await page.locator("#best").textContent())).toBeGreaterThanOrEqual(Number(score));
});
