import { expect, test } from "./support/game.js";

test("rules and a seed start a game, and persist", async ({ game, page }) => {
  await game.open();
  await game.inPanel("Settings", async () => {
    await game.field("Rows").selectOption("3");
    await game.field("Columns").selectOption("5");
    await page.getByText("Advanced").click();
    await game.field("New tiles").fill("4:50,8:40");
    await game.button("Start with these rules").click();
    await expect(page.locator("#rules-error")).toContainText("add up to 90");
    await game.field("New tiles").fill("4:50,8:50");
    await game.field("Goal tile").fill("512");
    await game.field("Seed").fill("42");
    await game.button("Start with these rules").click();
    await expect(page.locator("#settings")).toBeHidden();
  });
  await game.expectBoard(/^(?=.{15}$)0*[23]0*[23]0*$/);
  const opening = await game.board();
  await game.play(3);
  await game.reload();
  await game.press(["r"]);
  await game.expectBoard(opening);
  await game.menu("Settings");
  for (const [label, value] of Object.entries({
    Rows: "3",
    "New tiles": "4:50,8:50",
    "Goal tile": "512",
    Seed: "42",
  })) {
    await expect(game.field(label)).toHaveValue(value);
  }
});

test("each AI's own settings reach the engine, persist and can be reset", async ({ game, page }) => {
  const weighted = page.locator("#player-settings details", { hasText: "Reset Weighted" });
  const inWeighted = (job) =>
    game.inPanel("Settings", () =>
      game
        .showAdvanced()
        .then(() => weighted.locator("summary").click())
        .then(job),
    );
  await game.open("?board=3300000000000000");
  await game.setAi({ player: "weighted", budget: 1 });
  await inWeighted(async () => {
    for (const [label, value] of Object.entries({ Points: 3, Space: 0, Order: 0 }))
      await game.fill(weighted.getByLabel(label), value);
  });
  await game.reload();
  await game.press(["n"]);
  await expect(page.locator("#values .best")).toContainText("48.0");
  await inWeighted(async () => {
    await game.button("Reset Weighted").click();
    await expect(weighted.getByLabel("Space")).toHaveValue("10");
  });
  await expect(page.locator("#player-budget input")).toHaveValue("2");
});

test("best scores are kept per set of rules, and helped games count apart", async ({ game, page }) => {
  const expectBest = (text) => expect(page.locator(".score-box").last()).toHaveText(text);
  await game.open("?seed=7");
  await game.press(["ArrowUp"]);
  await expectBest("Best 4");
  await game.press(["u", "ArrowUp"]);
  await game.play(15);
  const helped = await game.score.textContent();
  await expectBest(`Best helped ${helped}`);
  await game.open("?size=5");
  await expectBest("Best 0");
  await game.open("?seed=8");
  await expectBest("Best 4");
  await game.press(["n"]);
  await expectBest(`Best helped ${helped}`);
});

test("settings that cannot be read are kept aside", async ({ game, page }) => {
  await game.open();
  await page.evaluate(() => localStorage.setItem("twenty48.settings", '{"version":1,"tem'));
  await game.reload();
  await expect(game.notices).toContainText("settings could not be read");
  await game.choose("Theme", "Dracula");
  expect(await page.evaluate(() => Object.values(localStorage))).toContain('{"version":1,"tem');
});
