// What the page says and offers agrees with what it is doing.

import { expect, test } from "./support/game.js";

test("a game can be deleted while the AI plays it, and its points never cover the score @one-screen", async ({
  game,
  page,
}) => {
  await game.open("?seed=7");
  await game.press(["p"]);
  await expect.poll(() => game.moves()).toBeGreaterThan(3);
  await game.menu("My games");
  await game.button("Delete").click();
  const asked = await game.moves();
  while ((await game.moves()) < asked + 10) expect(await page.locator("#gain span").count()).toBe(0);
  await game.button("Delete for good?").click();
  await expect(game.listed("")).toHaveText([/^0 points/]);
});

test("Enter goes on from a win after a click, and a loss after it says what was made @one-screen", async ({
  game,
  page,
}) => {
  await game.open("?size=2&goal=8&board=2210");
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#verdict")).toHaveText("You win!");
  await page.locator("h1").click();
  await game.press(["Enter"]);
  await expect(page.locator("#veil")).toBeHidden();
  await game.play(40);
  await expect(page.locator("#verdict")).toHaveText("Game over!");
  await expect(page.locator("#aim")).toContainText("You made the");
});

test("a seed that is left in Settings is named, and can be dropped @one-screen", async ({ game, page }) => {
  await game.open();
  await game.menu("Settings");
  await game.showAdvanced();
  await page.locator("#seed").fill("7");
  await page.locator("#seed").press("Enter");
  await game.settled();
  await game.reload();
  await expect(game.notices).toContainText("Every new game has the seed 7.");
  await game.button("Random games").click();
  await game.inPanel("My games", () => expect(page.locator("#link")).not.toHaveValue(/seed=7&/));
  await expect(game.notices).toBeEmpty();
});

test("the AI's pause is not announced in the next game @one-screen", async ({ game }) => {
  await game.open("?seed=7");
  await game.setAi({ speed: 9, pauseAt: "16" });
  await game.press(["p"]);
  await expect(game.notices).toContainText("The AI has paused at 16.");
  await game.press(["r"]);
  await game.settled();
  expect(await game.notices.textContent()).not.toContain("paused");
});

test("a board that is pasted as a game goes to the editor, which can turn it @one-screen", async ({ game, page }) => {
  await game.open();
  await game.menu("My games");
  await game.field("Paste a game").fill("2 4 8/16 0 0");
  await expect(game.notices).toContainText("it is a board, with no moves");
  await game.button("Open it in the editor").click();
  await expect(page.locator("#editor-link")).toHaveValue(/board=123400$/);
  await game.button("Turn").click();
  await expect(page.locator("#editor-link")).toHaveValue(/size=3x2.*board=410203$/);
});

test("Classic's editor warns only of what the player has done @one-screen", async ({ game, page }) => {
  await game.open("#/settings/theme");
  await expect(page.locator("#theme-name")).toHaveValue("My Classic");
  await expect(page.locator("#theme-warning")).toBeEmpty();
  await game.field("Number on tile 2").fill("#eee4da");
  await expect(page.locator("#theme-warning")).toHaveText("Hard to read: 2.");
});

test("on a small screen, an error and a reopened editor are in view @one-screen", async ({ game, page }) => {
  await page.setViewportSize({ width: 553, height: 375 });
  await game.open("#/settings");
  await game.showAdvanced();
  await page.locator("#spawn").fill("3:100");
  await page.locator("#spawn").press("Enter");
  await expect(page.locator("#rules-error")).toBeInViewport({ ratio: 0.9 });
  await game.press(["Escape"]);
  await page.setViewportSize({ width: 375, height: 553 });
  await game.press(["e"]);
  await page.locator("#editor-link").scrollIntoViewIfNeeded();
  await game.press(["Escape", "e"]);
  await expect(page.locator("#editor-board")).toBeInViewport({ ratio: 1 });
});
