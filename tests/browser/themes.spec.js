import { readFileSync } from "node:fs";

import axe from "axe-core";

import { expect, test } from "./support/game.js";

const EVERY_TILE = "?size=4x5&board=123456789abcdefghijk";
const FROZEN_THEME = readFileSync("tests/data/theme-v1.json", "utf8");
const themeFile = (buffer) => ({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(buffer) });

for (const theme of ["Classic", "Tokyo Night", "Dracula", "Tortoise", "High contrast"]) {
  test(`${theme} passes axe in every panel, and tells large tiles apart`, async ({ game, page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await game.open(EVERY_TILE.replace("1", "0"));
    await page.evaluate(axe.source);
    const audit = async () => {
      const rules = { "color-contrast": { enabled: theme !== "Classic" } };
      const { violations } = await page.evaluate((rules) => window.axe.run({ rules }), rules);
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
    };
    await game.choose("Theme", theme);
    const large = Array.from({ length: 10 }, (_, index) => game.style(`#tiles .rank-${11 + index}`, "backgroundColor"));
    const colors = (await Promise.all(large)).map((color) => color.match(/\d+/g));
    const distances = colors.flatMap((a, index) =>
      colors.slice(index + 1).map((b) => Math.hypot(...a.map((value, channel) => value - b[channel]))),
    );
    expect(Math.min(...distances)).toBeGreaterThan(35);

    await audit();
    await game.press(["n"]);
    await game.settled();
    await game.inPanel("AI", audit);
    await game.inPanel("Games", () => expect(game.listed("on the board")).toBeVisible().then(audit));
    await game.inPanel("Settings", async () => {
      await page.locator("summary").first().click();
      await audit();
      await game.button("Edit theme").click();
      await audit();
      await game.button("Cancel").click();
    });
    await game.open("?board=aa34567812345678");
    await page.evaluate(axe.source);
    await game.press(["ArrowLeft"]);
    await expect(page.locator("#veil")).toBeVisible();
    await audit();
  });
}

test("in every theme but Classic, every number has a contrast of 4.5 to 1 @any-screen", async () => {
  const { contrast } = await import("../../web/js/look/theme.js");
  expect(contrast("#776e65", "#eee4da")).toBeCloseTo(4.0, 1);
  for (const name of ["tokyo-night", "dracula", "tortoise", "high-contrast"]) {
    const { tiles } = JSON.parse(readFileSync(`web/themes/${name}.json`, "utf8"));
    const faint = Object.keys(tiles).filter((value) => contrast(tiles[value].text, tiles[value].background) < 4.5);
    expect(faint, name).toEqual([]);
  }
});

test("the default follows the system, until a theme is chosen", async ({ game, page }) => {
  const expectPage = (color) => expect(page.locator("html")).toHaveCSS("background-color", color);
  await game.open();
  await expectPage("rgb(250, 248, 239)");
  await page.emulateMedia({ colorScheme: "dark" });
  await expectPage("rgb(26, 27, 38)");
  await page.emulateMedia({ contrast: "more" });
  await expectPage("rgb(0, 0, 0)");
  await game.choose("Theme", "Dracula");
  await game.reload();
  await expectPage("rgb(40, 42, 54)");
});

test("the editor previews live, cancels, saves and exports", async ({ game, page }) => {
  const expectTwo = (color) => expect(page.locator("#tiles .rank-1")).toHaveCSS("background-color", color);
  await game.open(EVERY_TILE);
  await game.button("Settings").click();
  for (const [ending, color] of [
    ["Cancel", "rgb(238, 228, 218)"],
    ["Save theme", "rgb(1, 2, 3)"],
  ]) {
    await game.button("Edit theme").click();
    await game.field("Name").fill("<b>Mine</b>");
    await game.field("Tile 2").fill("#010203");
    await expectTwo("rgb(1, 2, 3)");
    await game.button(ending).click();
    await expectTwo(color);
  }
  await game.reload();
  await expectTwo("rgb(1, 2, 3)");
  await game.button("Settings").click();
  const exported = await game.download(game.button("Export theme"));
  await game.button("Delete theme").click();
  await expectTwo("rgb(238, 228, 218)");
  await game.upload("Import theme", themeFile(exported));
  await expect(game.notices).toContainText("“<b>Mine</b>” is now in use");
  await expectTwo("rgb(1, 2, 3)");
});

test("the frozen theme imports however it was saved, and a bad one names its fault @any-screen", async ({
  game,
  page,
}) => {
  await game.open(EVERY_TILE);
  await game.button("Settings").click();
  for (const [text, outcome] of [
    [FROZEN_THEME, "“Frozen” is now in use"],
    [Buffer.from(`\ufeff${FROZEN_THEME.replaceAll("\n", "\r\n")}`, "utf16le"), "“Frozen 2” is now in use"],
    [FROZEN_THEME.slice(0, 99), "not valid JSON"],
    [FROZEN_THEME.replace("#102030", "red;}*{display:none"), "colors.page is not a colour"],
    [FROZEN_THEME.replace('"4"', '"8"'), "tiles.4.background is missing"],
    [FROZEN_THEME.replace('"version": 1', '"version": 2'), "only version 1"],
  ]) {
    await game.upload("Import theme", themeFile(text));
    await expect(game.notices).toContainText(outcome);
    await expect(page.locator("#tiles .rank-3")).toHaveCSS("background-color", "rgb(255, 221, 170)");
  }
});
