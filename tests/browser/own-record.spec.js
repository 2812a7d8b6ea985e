// A person's record changes only by something that they meant to do.

import { cycle, expect } from "./support/game.js";
import { test } from "./support/practice.js";
import { storage } from "./support/storage.js";

const ASKED = "With help, this game counts as helped.";

const played = async (page) => (await storage(page)).games.filter(([, { length }]) => length > 0);
const statistic = (page, name) => page.locator("#statistics tr", { hasText: name }).locator("td");

async function unaidedGame(game, moves = 30) {
  await game.open("?seed=7");
  const board = await game.play(moves);
  await expect.poll(async () => (await played(game.page))[0]?.[1].length).toBe(moves);
  return { board, saved: await played(game.page), score: await game.score.textContent() };
}

test("every kind of help asks first, and counts only once a move follows @smoke", async ({ game, page }) => {
  const { board, saved, score } = await unaidedGame(game);
  for (const key of ["p", "n", "t"]) {
    await game.press([key]);
    await expect(game.notices).toContainText(ASKED);
    await game.button("Dismiss").click();
    expect(await game.settled()).toBe(board);
  }
  await game.press(["t"]);
  await expect(game.button("Help me")).toBeFocused();
  await game.press(["Enter"]);
  await expect(page.locator("#advice li").first()).toBeAttached();
  await game.reload();
  expect(await played(page)).toMatchObject(
    saved.map(([id, summary]) => [id, { ...summary, stamp: expect.any(String) }]),
  );
  await expect(page.locator("#best-label")).toHaveText("Best");

  await game.play(5);
  await expect(page.locator("#best-label")).toHaveText("Best helped");
  await game.inPanel("My games", () => expect(statistic(page, "Moves")).toHaveText(["30", "35"]));
  await game.press(["r"]);
  await expect(page.locator("#best")).toHaveText(score);
});

for (const [setting, label] of [
  ["showValues", "Rate my moves"],
  ["warnings", "Warn me after a bad move"],
]) {
  test(`with "${label}" on, an old unaided game stays unaided @one-screen`, async ({ game, page }) => {
    await unaidedGame(game);
    await game.press(["r"]);
    await game.menu(setting === "warnings" ? "Coach" : "Watch the AI");
    await page.locator(setting === "warnings" ? "#coach-warnings" : "#show-values").check();
    await game.button("Go back").click();
    await expect(game.notices).toContainText(`“${label}” is off here.`);
    await game.pressSlowly(cycle(1200));
    await expect(page.locator("#verdict")).toHaveText("Game over!");
    await expect(page.locator("#values .best")).toHaveCount(0);
    await expect(page.locator("#best-label")).toHaveText("Best");
  });
}

test("Follow along closes when my own game comes back, and a followed game says what it is @phone", async ({
  game,
  page,
}) => {
  const { board, saved } = await unaidedGame(game);
  await game.press(["e"]);
  await game.button("Follow along").click();
  await expect(page.locator("#follower-step")).toContainText("tap where");
  await game.button("Go back").click();
  await expect(page.locator("#follower")).toBeHidden();
  expect(await game.settled()).toBe(board);
  expect(await played(page)).toEqual(expect.arrayContaining(saved));

  await game.inPanel("My games", () =>
    game.listed("followed from another app").getByRole("button", { name: "Resume" }).click(),
  );
  await game.button("Follow on").click();
  await expect(page.locator("#follower")).toBeVisible();
  await game.button("Close").click();
  await expect(game.notices).toContainText("This game follows one in another app.");
});

test("a lost game stays in Progress when moves are taken back, or played anew @one-screen", async ({
  game,
  practice,
}) => {
  await game.open("?seed=7");
  await game.pressSlowly(cycle(1200));
  const summary = `1 game, 0 won. Top score: ${Number(await game.score.textContent()).toLocaleString("en")}.`;
  for (const change of [() => game.press(Array(25).fill("u")), () => game.play(1)]) {
    await change();
    await game.settled();
    await practice.open("Progress");
    await expect(practice.screen).toContainText(summary);
    await practice.press("Close");
  }
});

test("a game counts once in Progress, however often it is lost, and the day keeps its first result @one-screen", async ({
  game,
  page,
  practice,
}) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?daily=2026-12-26");
  await game.play(3);
  await game.press(["u"]);
  await game.pressSlowly(cycle(1200));
  const score = Number(await game.score.textContent()).toLocaleString("en");
  await game.press(Array(9).fill("u"));
  await game.play(1);
  await practice.open("Progress");
  await practice.screen.getByRole("checkbox").check();
  await expect(practice.screen).toContainText(`1 game, 0 won. Top score: ${score}.`);
  await practice.press("Close");
  await game.pressSlowly(cycle(1200).reverse());
  await practice.open("Progress");
  await expect(practice.screen).toContainText("1 game, 0 won.");
  await practice.open("Daily game");
  await expect(practice.screen).toContainText(`2026${score} points`);
});

test("warnings that are turned on again in an unaided game ask first @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.menu("Coach");
  await page.locator("#coach-warnings").check();
  await page.locator("#coach-warnings").uncheck();
  await game.play(5);
  await page.locator("#coach-warnings").check();
  await expect(game.notices).toContainText("is off here");
  await game.button("Help me").click();
  await game.press(["n"]);
  await expect(game.notices).toContainText(ASKED);
});

test("lasting storage is asked for once there is a game to keep @one-screen", async ({ game, page }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
  await unaidedGame(game, 5);
  expect(await page.evaluate(() => window.hasAsked)).toBeUndefined();
  await game.play(15);
  await page.waitForFunction(() => window.hasAsked);
});

test("a database that opens too late does not block the next release @one-screen", async ({ game, page }) => {
  await page.addInitScript(() => {
    const open = indexedDB.open.bind(indexedDB);
    indexedDB.open = (...args) => {
      indexedDB.open = open;
      const request = open(...args);
      const delay = (listener) => request.addEventListener("success", () => (window.answerLate = listener));
      return Object.defineProperty(request, "onsuccess", { set: delay });
    };
  });
  await game.open();
  const upgrade = await page.evaluate(() => {
    window.answerLate();
    const request = indexedDB.open("twenty48", 99);
    return new Promise((resolve) => (request.onblocked = request.onsuccess = ({ type }) => resolve(type)));
  });
  expect(upgrade).toBe("success");
});
