import { twenty48 } from "./support/binary.js";
import { expect, FULL_SPEED, test } from "./support/game.js";

test("the AI reaches 2048 while we watch, and pauses @static @phone", async ({ game }) => {
  await game.open("?seed=7");
  await game.press(["ArrowUp", "ArrowRight"]);
  await game.setAi({ speed: FULL_SPEED });
  await game.clickAi("Start the AI");
  await game.button("Help me").click();
  await expect.poll(() => game.board(), { timeout: 60_000 }).toMatch(/[b-h]/);
  await game.clickAi("Pause");
  await game.settled();
  await expect(game.page.locator("#play")).toHaveText("Start the AI");
});

test("a step makes one move and shows the values that hint gives", async ({ game, page }) => {
  await game.open("?board=1120000003000001");
  await game.setAi({ player: "weighted", budget: 3 });
  await game.clickAi("Step");
  const hint = JSON.parse(twenty48("hint", "1120000003000001", "--json", "--ai", "weighted", "--depth", "3"));
  await expect(page.locator("#values .best")).toContainText(new RegExp(hint.best, "i"));
  for (const { direction, value } of hint.moves) {
    await expect(page.locator("#values tr", { hasText: direction })).toContainText(value.toFixed(1));
  }
  expect(await game.moves()).toBe(1);
});

for (const [player, budget, options] of [
  ["random", null, []],
  ["weighted", 1, ["--depth", "1"]],
  ["monte-carlo", 20, ["--simulations", "20"]],
  ["expectimax", 2, ["--depth", "2"]],
  ["network", 1, ["--depth", "1"]],
]) {
  test(`${player} plays the very game that the arena plays @static @one-screen`, async ({ game, page }) => {
    const arena = JSON.parse(twenty48("arena", "--json", "--games", "1", "--seed", "11", "--ai", player, ...options));
    await game.open("?seed=11");
    await game.setAi({ player, budget, speed: FULL_SPEED });
    await game.press(["p"]);
    await expect(page.locator("#veil")).toContainText("Game over", { timeout: 60_000 });
    expect([await game.score.textContent(), await game.moves()]).toEqual([String(arena.scores[0]), arena.moves]);
  });
}

test("the network is the default where one ships, and says when the odds are not its own @static", async ({
  game,
  page,
}) => {
  await game.open("?seed=7&spawn=2:50,4:50");
  await expect(page.locator("#player")).toHaveValue("network");
  await game.press(["n"]);
  await expect(page.locator("#player-note")).toContainText("but was trained on 2:90,4:10");
  await game.open("?size=6");
  await expect(page.locator("#player option")).toHaveText(["Expectimax", "Monte Carlo", "Weighted", "Random"]);
});

test("at its slowest the AI can be followed @one-screen", async ({ game, page }) => {
  await game.open();
  await game.setAi({ speed: 0 });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await game.press(["p"]);
  const movesAfter = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    return game.moves();
  };
  const started = await page.evaluate(() => Date.now());
  await expect.poll(() => movesAfter(100), { intervals: [10] }).toBe(3);
  expect((await page.evaluate(() => Date.now())) - started).toBeGreaterThan(1800);
  await expect(page.locator("#speed-text")).toHaveText("1 move a second");
});

test("a key, pause and New Game do not wait for a thinking AI @served @static", async ({ game, page }) => {
  // At this depth a move takes far longer than a test may wait.
  await game.open("?seed=7");
  await game.setAi({ player: "weighted", budget: 8 });
  for (let round = 0; round < 6; round++) {
    await game.press(["p", "p"], 50);
  }
  await game.clickAi("Start the AI");
  await expect(page.locator("#play")).toHaveText("Pause");
  await game.press(["ArrowUp"]);
  await expect(game.score).toHaveText("4");
  await game.clickAi("Step");
  await game.button("New Game").click();
  await expect(game.score).toHaveText("0");
  await game.setAi({ budget: 1 });
  await game.clickAi("Step");
  await expect.poll(() => game.moves()).toBe(1);
});

test("it rates the player's moves on request, which makes the game a helped one @phone", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.inPanel("Watch the AI", () => page.getByLabel("Rate my moves").check());
  await expect(page.locator("#values-caption")).toContainText("Next move");
  await expect(page.locator("#values tr", { hasText: "Left" })).toContainText("no move");
  expect(await game.moves()).toBe(0);
  await game.play(1);
  await expect(page.locator("#best-label")).toHaveText("Best helped");
});

test("a setting out of range is explained and not used @phone", async ({ game, page }) => {
  await game.open();
  await game.setAi({ budget: 99 });
  await expect(page.locator("#player-budget")).toContainText("Give a whole number from 1 to 30");
  await game.clickAi("Step");
  await expect.poll(() => game.moves()).toBe(1);
});

test("autoplay pauses on making the chosen tile, and then goes on past it @one-screen", async ({ game }) => {
  await game.open("?seed=7");
  await game.setAi({ player: "weighted", speed: FULL_SPEED, pauseAt: "256" });
  await game.press(["p"]);
  await expect(game.notices).toContainText("paused at 256");
  await game.settled();
  const arena = twenty48("arena", "--json", "--games", "1", "--seed", "7", "--ai", "weighted", "--stop-at", "256");
  expect(await game.moves()).toBe(JSON.parse(arena).moves);
  await game.press(["p"]);
  await game.expectBoard(/[9-h]/);
});

test("pausing at the goal says so, and nothing else @one-screen", async ({ game }) => {
  await game.open("?board=aa00000000000000");
  await game.setAi({ player: "weighted", speed: FULL_SPEED, pauseAt: "2048" });
  await game.press(["p"]);
  await expect(game.notices.locator("p")).toHaveText(["The AI has paused at 2048."]);
});

test("one player's values are never shown under another's name @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.press(["n"]);
  await expect(page.locator("#values .best")).toHaveCount(1);
  await game.setAi({ player: "weighted" });
  await expect(page.locator("#values td:last-child")).toHaveText(["–", "–", "–", "–"]);
});
