// Every screen has an address, and the browser's history follows the screens.

import { expect, GamePage } from "./support/game.js";
import { LESSONS, test } from "./support/practice.js";

/** The titles of the open dialogs, in the page's order, and the address that goes with them. */
async function expectAt({ page, url }, hash, ...titles) {
  await expect(page.locator("dialog[open] h2")).toHaveText(titles);
  await expect(page).toHaveURL(url + hash);
}

test("Back and Forward go one step, and a reload stays where it was @smoke", async ({ game, page }) => {
  await game.open("?seed=7");
  const board = await game.play(3);
  await game.menu("Settings");
  await game.button("Edit theme").click();
  await expectAt(game, "#/settings/theme", "Settings", "Edit theme");
  await game.reload();
  await expectAt(game, "#/settings/theme", "Settings", "Edit theme");
  await page.goBack();
  await expectAt(game, "#/settings", "Settings");
  await page.goBack();
  await expectAt(game, "");
  await game.expectBoard(board);
  await page.goForward();
  await expectAt(game, "#/settings", "Settings");
});

test("however a panel is closed, it leaves nothing for Back to undo", async ({ game, page }) => {
  await game.open();
  for (const close of [
    () => game.button("Close").click(),
    () => page.keyboard.press("Escape"),
    () => page.mouse.click(10, 10),
    // As the back gesture does in a browser that lacks `closedby`.
    () => page.locator("#games").evaluate((dialog) => dialog.close()),
  ]) {
    await game.menu("My games");
    await expectAt(game, "#/games", "My games");
    await close();
    await expectAt(game, "");
  }
  await game.menu("My games");
  await game.button("Set up a board").click();
  await expectAt(game, "#/games/editor", "Edit the board", "My games");
  await game.button("Follow along").click();
  await expectAt(game, "#/follow", "Follow along");
  await page.goBack();
  await expectAt(game, "");
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

test("keys that come faster than the history can follow leave it in order", async ({ game, page }) => {
  await game.open();
  await page.evaluate(async () => {
    for (const key of ["e", "Escape", "e", "Escape", "e"]) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      // Long enough for a screen to open, but not for the browser to go back.
      for (let turn = 0; turn < 20; turn++) await null;
    }
  });
  await game.addressSettled();
  await expectAt(game, "#/editor", "Edit the board");
  await page.goBack();
  await expectAt(game, "");
  await page.goBack();
  await expect(page).toHaveURL("about:blank");
});

test("an address opens its screen in a new tab, and Back or Escape goes up from there @served @static", async ({
  game,
  page,
  practice,
}) => {
  const [{ id, title, steps }] = LESSONS;
  await game.open(`?seed=7#/practice/learn/lesson=${id}`);
  await expectAt(game, `#/practice/learn/lesson=${id}`, title);
  await practice.expectQuestion(steps[0].board);
  await page.keyboard.press("Escape");
  await expectAt(game, "#/practice/learn", "Learn");
  await page.goBack();
  await expectAt(game, "#/practice", "Practice");
  await page.goBack();
  await expectAt(game, "");
  await game.expectBoard("0000100010000000");
});

test("every screen opens from its address @phone @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.play(3);
  for (const [address, content, ...titles] of [
    ["ai", "Speed", "Watch the AI"],
    ["coach", "Press T or Hint", "Coach"],
    ["games", "on the board", "My games"],
    ["review", "in 3 moves", "Review"],
    ["editor", "Play on", "Edit the board"],
    ["settings/theme", "Button text", "Settings", "Edit theme"],
    ["practice/mistakes", "Nothing here yet", "My mistakes"],
    ["practice/puzzles", "Medium", "Puzzles"],
    ["practice/puzzles/grade=hard", "Solved: 0 of", "Hard puzzles"],
    ["practice/endgames", "Tile to make", "Endgames"],
    ["practice/endgames/endgame=perimeter,64,kindest", "Make another 64", "Perimeter"],
    ["practice/daily", "You have not begun it", "Daily game"],
    ["practice/day=2025-03-04", "2025", "Daily game"],
    ["practice/day=2025-03-04/play=2025-03-04", "Score: 0", "Daily game"],
    ["practice/progress", "Finish a game", "Progress"],
  ]) {
    await page.goto(`${game.url}#/${address}`);
    await expectAt(game, `#/${address}`, ...titles);
    await expect(page.locator("dialog[open]").last()).toContainText(content);
  }
});

test("an address that cannot be shown says why, or leads to what can @one-screen", async ({ game, page }) => {
  await game.open();
  for (const [address, notice, left, ...titles] of [
    ["games/<b>%", "This address leads to no screen.", "#/games", "My games"],
    ["settings/settings", "This address leads to no screen.", "#/settings", "Settings"],
    ["review=gone", "This game is not in My games.", ""],
    ["review", "There is no move to review yet.", ""],
    ["follow", "", "#/editor", "Edit the board"],
    // It is beside the board already.
    ["ai", "", ""],
  ]) {
    await page.goto(`${game.url}#/${address}`);
    await expectAt(game, left, ...titles);
    await expect(game.notices).toContainText(notice);
    if (notice) await game.button("Dismiss").click();
  }
  for (const [step, error] of [
    ["lesson=none", "There is no such lesson."],
    ["grade=none", "Puzzles are easy, medium or hard."],
    ["endgame=perimeter,3", "There is no such endgame."],
    ["day=soon", "A day is written as"],
    ["play=2999-01-01", "2999-01-01 has not begun yet."],
  ]) {
    await page.goto(`${game.url}#/practice/${step}`);
    await expect(page.locator("#practice .error")).toContainText(error);
  }
});

test("the review of another game has an address, and a tab keeps its own game throughout", async ({
  game,
  page,
  context,
}) => {
  await game.open("?seed=7");
  const first = await game.play(4);
  await game.press(["r"]);
  await game.play(1);
  await game.menu("My games");
  await game.listed("4 moves").getByRole("button", { name: "Review" }).click();
  await expect(page).toHaveURL(/#\/games\/review=[\d-]+$/);
  const other = new GamePage(await context.newPage(), page.url());
  await other.open();
  await expect(other.page.locator("#review-game")).toContainText("in 4 moves");

  await page.goBack();
  await game.button("Resume").click();
  await game.expectBoard(first);
  // A new tab would now open the other tab's game.
  other.url = game.url;
  await other.open("?seed=9");
  await other.play(1);
  await game.reload();
  await expectAt(game, "");
  await game.expectBoard(first);
});

test("the AI's sheet closes, with its address, when there is room beside the board @phone @one-screen", async ({
  game,
  page,
}) => {
  await game.open();
  await game.menu("Watch the AI");
  await expectAt(game, "#/ai", "Watch the AI");
  await page.setViewportSize({ width: 1280, height: 900 });
  await expectAt(game, "");
  await expect(page.locator("#dock #play")).toBeVisible();
});
