import { PNG } from "pngjs";

import { cycle, expect, FULL_SPEED, test } from "./support/game.js";
import { audit } from "./support/look.js";

test("besides New Game there are five equal buttons, and no panel @desktop @phone", async ({
  game,
  page,
  hasTouch,
}) => {
  await game.open();
  await expect(page.locator(":is(button, input, select):visible")).toHaveText([
    "New Game",
    "Undo",
    "Hint",
    "Solve my board",
    "Daily",
    "More",
  ]);
  const boxes = await Promise.all((await page.locator("#toolbar button").all()).map((button) => button.boundingBox()));
  expect(new Set(boxes.map(({ y, width, height }) => `${y} ${Math.round(width)} ${height}`)).size).toBe(1);
  if (hasTouch) expect(boxes[0].y).toBeGreaterThan(0.85 * page.viewportSize().height);
  await expect(page).toHaveTitle(/solve your board/);
  await game.button("More").click();
  await audit(page);
});

test("the coach's and the AI's panels stay as they were left @one-screen", async ({ game, page }) => {
  await game.open();
  await game.menu("Coach");
  await game.menu("Watch the AI");
  await game.reload();
  await expect(page.locator("aside:visible h2")).toHaveText(["Coach", "Watch the AI"]);
  await game.button("Hide: Coach").click();
  await game.reload();
  await expect(page.locator("aside:visible h2")).toHaveText(["Watch the AI"]);
});

test("an AI that plays with its panel shut can be stopped @desktop @phone", async ({ game, page }) => {
  await game.open();
  await game.press(["p"]);
  await game.button("Stop").click();
  await expect(page.locator("#play")).toHaveText("Start the AI");
  await expect(game.notices).toBeEmpty();
});

test("Settings begins with theme, size and sound, and hides the rest of the rules", async ({ game, page }) => {
  await game.open("#/settings");
  await expect(page.locator("#theme")).toBeVisible();
  const ids = await page.locator("#settings :is(input, select):visible").evaluateAll((all) => all.map(({ id }) => id));
  expect(ids.slice(0, 4)).toEqual(["theme", "rows", "columns", "sound"]);
  expect(ids.filter((id) => /seed|spawn|player/.test(id))).toEqual([]);
});

test("the daily game's button shows the streak", async ({ game, page }) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?daily=2026-12-26");
  await expect(page.locator("#streak")).toBeEmpty();
  await game.pressSlowly(cycle(1200));
  await expect(page.locator("#streak")).toHaveText("1");
  await game.reload();
  await game.button("Daily. Streak: 1").click();
  await expect(page.locator("#practice")).toContainText("Streak: 1 day.");
});

test("a first tile and a new best score are cheered, once, and never the AI's", async ({ game, page }) => {
  await page.addInitScript(() => {
    window.cheers = [];
    addEventListener("DOMContentLoaded", () =>
      new MutationObserver((changes) =>
        window.cheers.push(...changes.flatMap(({ addedNodes }) => [...addedNodes].map(({ data }) => data))),
      ).observe(document.querySelector("#cheer"), { childList: true }),
    );
  });
  const cheersOf = async (seed, play) => {
    await game.open(`?seed=${seed}`);
    await play();
    return page.evaluate(() => window.cheers);
  };
  const aiMakes256 = async () => {
    await game.setAi({ speed: FULL_SPEED, pauseAt: "256" });
    await game.press(["p"]);
    await expect(game.notices).toContainText("paused at 256");
  };
  expect(await cheersOf(7, () => game.play(10))).toEqual([]);
  expect(await cheersOf(8, () => aiMakes256())).toEqual([]);
  expect(
    await cheersOf(7, () =>
      game
        .press(["r"])
        .then(() => game.open("?seed=9"))
        .then(() => game.play(30)),
    ),
  ).toEqual(["New best score!"]);
  await expect(page.locator("#cheer")).toBeInViewport();
  const whole = await cheersOf(1, () => game.pressSlowly(cycle(1200)));
  expect(whole.slice(0, 2)).toEqual(["New best score!", "Your first 128!"]);
  expect(await cheersOf(1, () => game.pressSlowly(cycle(1200)))).toEqual([]);
});

test("sounds and vibration are off until they are chosen @phone", async ({ game, page }) => {
  await page.addInitScript(() => {
    window.felt = new Set();
    navigator.vibrate = () => window.felt.add("vibration");
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.felt.add("sound");
      start.call(this, when);
    };
  });
  const felt = () => page.evaluate(() => [...window.felt].sort());
  await game.open("?seed=7");
  await game.play(10);
  expect(await felt()).toEqual([]);
  await game.inPanel("Settings", () =>
    game
      .field("Sounds")
      .check()
      .then(() => game.field("Vibration").check()),
  );
  await game.reload();
  await game.play(10);
  await expect.poll(felt).toEqual(["sound", "vibration"]);
});

test("a result goes to the share sheet as a picture of the board, or else is saved", async ({ game, page }) => {
  await game.open("?board=aa34567812345678");
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#veil")).not.toHaveClass(/guarded/);
  const [saved] = await Promise.all([page.waitForEvent("download"), game.button("Share").click()]);
  expect(saved.suggestedFilename()).toBe("twenty48-2048.png");

  await page.evaluate(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => (window.shared = [...new Uint8Array(await file.arrayBuffer())]);
  });
  await game.button("Share").click();
  const buffer = Buffer.from(await (await page.waitForFunction(() => window.shared)).jsonValue());
  expect(PNG.sync.read(buffer).width).toBe(1080);
  const tiles = await page.locator("#board [role=gridcell]").allTextContents();
  await game.button("Solve my board").click();
  await game.upload("Choose a screenshot", { name: "shared.png", mimeType: "image/png", buffer });
  await expect(page.locator("#editor-board > button")).toHaveText(tiles);
});

test("ratings, which count as help, are on only while their dock is open @one-screen", async ({ game, page }) => {
  await game.open();
  await page.evaluate(() => localStorage.setItem("twenty48.settings", '{"version":1,"showValues":true}'));
  await game.reload();
  await expect(page.locator("#values .best")).toBeVisible();
  await game.button("Hide: AI").click();
  await game.press(["r"]);
  await game.play(3);
  await expect(page.locator("#best-label")).toHaveText("Best");
});

test("the daily game is cheered too", async ({ game, page }) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?seed=7");
  await game.play(3);
  await game.button("Daily").click();
  await game.button("Play").click();
  await expect(page.locator(".drill [role=grid]")).toBeFocused();
  await game.press(cycle(20));
  await expect(page.locator(".drill .verdict")).toHaveText("New best score!");
});
