// The list of games, and what several tabs make of it.

import { expect, test } from "./support/game.js";
import { arenaGame } from "./support/records.js";

const statistic = (page, name) => page.locator("#statistics tr", { hasText: name }).locator("td");

test("a new tab opens the game last moved in, not a link that was only looked at @one-screen", async ({ game }) => {
  await game.open("?seed=7");
  for (const movesAfter of [0, 3]) {
    await game.play(10);
    const link = await game.openTab("?size=5&seed=1");
    if (movesAfter > 0) await link.play(1);
    await link.settled();
    await link.page.close();
    const board = await game.play(movesAfter);
    const plain = await game.openTab();
    await plain.expectBoard(board);
    await expect(plain.page.locator("#best")).toHaveText(await game.score.textContent());
    await plain.page.close();
  }
});

test("New Game in another tab takes nothing from this one, and claims no second version @one-screen", async ({
  game,
}) => {
  await game.open("?seed=7");
  await game.settled();
  const other = await game.openTab();
  await other.button("New Game").click();
  await other.menu("My games");
  await expect(other.listed("")).toHaveCount(1);
  await game.play(3);
  await expect(other.listed("3 moves")).toHaveCount(1);
  await expect(other.page.locator("#best")).toHaveText(await game.score.textContent());
  await expect(game.notices).toBeEmpty();
});

test("a game deleted in another tab stays deleted, unless it is asked back @one-screen", async ({ game }) => {
  await game.open("?seed=7");
  const board = await game.play(10);
  const other = await game.openTab();
  await other.menu("My games");
  await other.button("Delete").click();
  await other.button("Delete for good?").click();
  await expect(game.notices).toContainText("deleted in another tab");
  const plain = await game.openTab();
  await plain.expectBoard(await other.board());
  await plain.page.close();
  await game.play(1);
  await expect(other.listed("1 move,")).toHaveCount(1);
  await expect(other.listed("10 moves")).toHaveCount(0);
  await game.button("Bring it back").click();
  await game.expectBoard(board);
  await expect(other.listed("10 moves")).toHaveCount(1);
});

test("the open list follows Go back, and resuming changes no date @one-screen", async ({ game, page }) => {
  await page.clock.setFixedTime("2020-02-03T12:00:00");
  await game.open("?seed=7");
  await game.play(20);
  await page.clock.setFixedTime("2021-02-03T12:00:00");
  await game.button("New Game").click();
  await game.menu("My games");
  await expect(game.listed("on the board")).toContainText("0 moves");
  await game.button("Go back").click();
  await expect(game.listed("")).toHaveText([/20 moves.*on the board.*2020/]);
});

test("a game imported again is counted once @one-screen", async ({ game, page }) => {
  const { text } = arenaGame("--ai random --seed 3");
  await game.open();
  for (let round = 0; round < 3; round++) {
    await game.importGame(text);
    await expect(game.notices).toContainText(round === 0 ? "Imported:" : "Already in My games:");
    if (round === 1) await game.button("New Game").click();
  }
  await game.menu("My games");
  await expect(statistic(page, "Games")).toHaveText(["0", "1"]);
});

test("a win stays the player's own after undo and redo, and another try counts apart @one-screen", async ({
  game,
  page,
}) => {
  await game.open("?seed=7&goal=8");
  await game.pressSlowly(["ArrowUp"]);
  while (await page.locator("#veil").isHidden()) await game.play(1);
  await game.press(["u", "y"]);
  await game.settled();
  await game.inPanel("My games", () => expect(statistic(page, "Won")).toHaveText(["1", "0"]));
  await game.press(["u"]);
  await game.settled();
  await game.play(1);
  await game.inPanel("My games", () => expect(statistic(page, "Games")).toHaveText(["1", "1"]));
});

test("Enter in the paste box does nothing until there is a game in it @one-screen", async ({ game, page }) => {
  await game.open();
  await game.menu("My games");
  const box = game.field("Paste a game");
  await box.press("Enter");
  await game.settled();
  await expect(game.notices).toBeEmpty();
  await box.pressSequentially("nonsense\n");
  await expect(game.notices).toContainText("What you pasted was not imported");
  await expect(box).toHaveValue("nonsense");
  await box.clear();
  await box.pressSequentially("4x4-1_00000g\n");
  await game.expectBoard("1100000000000000");
  await expect(page.locator("#games")).toBeHidden();
});

test("a link says where it opens, and is copied over plain HTTP too @one-screen @one-hosting", async ({
  game,
  page,
}) => {
  await game.open("?seed=7");
  await game.inPanel("My games", () => expect(page.locator("#sharing")).toContainText("opens only on this computer"));

  // The same server under a name that the browser does not trust, as a phone sees `--host`. Nothing leaves loopback.
  const server = game.url;
  game.url = "http://twenty48.local/";
  await page.route(`${game.url}**`, async (route) => {
    const request = route.request();
    const url = request.url().replace(game.url, server);
    const response = await fetch(url, { method: request.method(), body: request.postDataBuffer() });
    await route.fulfill({
      contentType: response.headers.get("content-type"),
      body: Buffer.from(await response.arrayBuffer()),
    });
  });
  await game.open("?seed=7");
  expect(await page.evaluate(() => navigator.clipboard)).toBeUndefined();
  await game.menu("My games");
  await expect(page.locator("#sharing")).toContainText("opens only on this network");
  await game.button("Copy").click();
  await expect(game.notices).toContainText("The link is copied.");
  await game.button("Close").click();
  await game.menu("Settings");
  await game.showAdvanced();
  await game.field("Seed").press("ControlOrMeta+v");
  await expect(game.field("Seed")).toHaveValue(/^http:\/\/twenty48.local\/\?seed=7&/);
});

test("an app on the iOS Home Screen says where the games in Safari are @one-screen", async ({ game, page }) => {
  await page.addInitScript(() => (navigator.standalone = true));
  await game.open();
  await expect(game.notices).toContainText("keeps its games apart from Safari's");
  await game.play(1);
  await game.reload();
  await expect(game.notices).toBeEmpty();
});
