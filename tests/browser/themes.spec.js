import { readFileSync } from "node:fs";

import { expect, GamePage, test } from "./support/game.js";
import { audit } from "./support/look.js";
import { pixels, RED_GIF, visibleContrast } from "./support/pictures.js";

const EVERY_TILE = "?size=4x5&board=123456789abcdefghijk";
const FROZEN_THEME = readFileSync("tests/data/theme-v1.json", "utf8");
const themeFile = (buffer) => ({ name: "mine.json", mimeType: "application/json", buffer: Buffer.from(buffer) });

for (const theme of ["Classic", "Tokyo Night", "Dracula", "Tortoise", "High contrast"]) {
  test(`${theme} passes axe in every panel, and tells large tiles apart`, async ({ game, page }) => {
    await game.open(EVERY_TILE.replace("1", "0"));
    const check = () => audit(page, theme);
    await game.choose("Theme", theme);
    const large = Array.from({ length: 10 }, (_, index) => game.style(`.tiles .rank-${11 + index}`, "backgroundColor"));
    const colors = (await Promise.all(large)).map((color) => color.match(/\d+/g));
    const distances = colors.flatMap((a, index) =>
      colors.slice(index + 1).map((b) => Math.hypot(...a.map((value, channel) => value - b[channel]))),
    );
    expect(Math.min(...distances)).toBeGreaterThan(35);

    await check();
    await game.press(["n"]);
    await game.settled();
    await game.inPanel("Watch the AI", check);
    await game.inPanel("My games", () => expect(game.listed("on the board")).toBeVisible().then(check));
    await game.inPanel("Settings", async () => {
      await page.locator("summary").first().click();
      await check();
      await game.button("Edit theme").click();
      await check();
      await game.button("Cancel").click();
    });
    await game.open("?board=aa34567812345678");
    await game.press(["ArrowLeft"]);
    await expect(page.locator("#veil")).toBeVisible();
    await check();
  });
}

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
  const expectTwo = (color) => expect(page.locator(".tiles .rank-1")).toHaveCSS("background-color", color);
  await game.open(EVERY_TILE);
  await game.menu("Settings");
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
  const exported = await game.download(game.button("Export theme"));
  await game.button("Delete theme").click();
  await expectTwo("rgb(238, 228, 218)");
  await game.upload("Import theme", themeFile(exported));
  await expect(game.notices).toContainText("“<b>Mine</b>” is now in use");
  await expectTwo("rgb(1, 2, 3)");
});

test("the frozen theme imports however it was saved, and a bad one names its fault @one-screen", async ({
  game,
  page,
}) => {
  await game.open(EVERY_TILE);
  await game.menu("Settings");
  for (const [text, outcome] of [
    [FROZEN_THEME, "“Frozen” is now in use"],
    [Buffer.from(`\ufeff${FROZEN_THEME.replaceAll("\n", "\r\n")}`, "utf16le"), "“Frozen” is now in use"],
    [FROZEN_THEME.replace("#102030", "#102031").replace('"version": 1', '"version": "1"'), "“Frozen 2” is now in use"],
    [FROZEN_THEME.slice(0, 99), "not valid JSON"],
    [FROZEN_THEME.replace("#102030", "red;}*{display:none"), "colors.page is not a colour"],
    [FROZEN_THEME.replace('"4"', '"8"'), "tiles.4.background is missing"],
    [FROZEN_THEME.replace('"version": 1', '"version": 2'), "only version 1"],
  ]) {
    await game.upload("Import theme", themeFile(text));
    await expect(game.notices).toContainText(outcome);
    await expect(page.locator(".tiles .rank-3")).toHaveCSS("background-color", "rgb(255, 221, 170)");
  }
});

const expectPageColor = (page, color) => expect(page.locator("html")).toHaveCSS("background-color", color);
const customNames = (page) => page.locator("#theme option[value^=custom]");

/** Opens the editor from Settings and fills in its fields. */
async function editTheme(game, fields) {
  await game.button("Edit theme").click();
  for (const [label, value] of Object.entries(fields)) await game.field(label).fill(value);
}

async function saveTheme(game, fields) {
  await editTheme(game, fields);
  await game.button("Save theme").click();
}

test("a new name keeps the original, and replaced or deleted themes can all be restored", async ({ game, page }) => {
  await game.open();
  await game.menu("Settings");
  await saveTheme(game, { Name: "Rose", Page: "#ffeeee" });
  await saveTheme(game, { Name: "Mint", Page: "#eeffee" });
  await saveTheme(game, { Page: "#ddffdd" });
  await expect(customNames(page)).toHaveText(["Rose", "Mint"]);
  for (const label of ["Mint", "Rose"]) {
    await game.field("Theme").selectOption({ label });
    await game.button("Delete theme").dblclick();
  }
  await expect(customNames(page)).toHaveText([]);

  await game.reload();
  await page.getByText("Removed themes (3)").click();
  for (const [row, color] of [
    ["MintDeleted", "rgb(221, 255, 221)"],
    ["MintBefore an edit", "rgb(238, 255, 238)"],
    ["RoseDeleted", "rgb(255, 238, 238)"],
  ]) {
    await page.locator("#removed-themes li", { hasText: row }).getByRole("button").click();
    await expectPageColor(page, color);
  }
  await expect(customNames(page)).toHaveText(["Mint", "Mint 2", "Rose"]);
  await expect(page.getByText("Removed themes")).toBeHidden();
});

test("a draft outlives Escape and a reload, until it is erased", async ({ game, page }) => {
  await game.open();
  await game.menu("Settings");
  await editTheme(game, {});
  await game.press(["Escape"]);
  await editTheme(game, { Name: "Rose", Page: "#ffeeee" });
  await game.press(["Escape"]);
  await expectPageColor(page, "rgb(250, 248, 239)");
  await game.button("Keep editing").click();
  await expectPageColor(page, "rgb(255, 238, 238)");
  await expect(game.field("Name")).toHaveValue("Rose");
  await game.field("Name").fill("Mint");
  await game.field("Page").fill("#eeffee");

  await game.reload();
  await game.button("Cancel").click();
  await page.getByText("Removed themes (2)").click();
  await game.button("Restore Mint").click();
  await expectPageColor(page, "rgb(238, 255, 238)");
  await game.button("Erase these themes…").click();
  await game.button("Erase for good").click();
  await expect(page.getByText("Removed themes")).toBeHidden();
});

test("a theme whose text matches its page leaves every control readable", async ({ game, page }) => {
  const expectReadable = async (...names) => {
    for (const name of names) expect(await visibleContrast(game.button(name)), name).toBeGreaterThan(3);
  };
  await game.open();
  await game.menu("Settings");
  await editTheme(game, { Page: "#776e66", Button: "#f9f6f0" });
  await expect(page.locator("#theme-warning")).toContainText("shown in black or white: text, button text.");
  await expectReadable("Save theme", "Cancel");
  await game.button("Save theme").click();
  await game.button("Close").click();
  await game.reload();
  await expectPageColor(page, "rgb(119, 110, 102)");
  await expectReadable("More", "New Game");
  await game.menu("Settings");
  await expectReadable("Edit theme", "Delete theme");
});

test("pictures make way for the colours while a theme is edited", async ({ game, page }) => {
  await game.open("?board=1200000000000000");
  await game.menu("Settings");
  await game.upload("Add pictures", { name: "2.gif", mimeType: "image/gif", buffer: RED_GIF });
  await page.getByLabel("Show the number on top").uncheck();
  await editTheme(game, { "Tile 2": "#0000ff", "Number on tile 2": "#00ff00" });
  for (const face of [page.locator("#theme-tiles .rank-1"), page.locator(".tiles .rank-1")]) {
    await expect(face).toHaveCSS("background-image", "none");
    await expect(face).toHaveCSS("background-color", "rgb(0, 0, 255)");
    await expect(face.locator("span")).toBeVisible();
    await expect(face.locator("span")).toHaveCSS("color", "rgb(0, 255, 0)");
  }
  await game.button("Save theme").click();
  await game.button("Close").click();
  await expect.poll(() => pixels(page, 1, [[0.5, 0.5]])).toEqual(["red"]);
});

test("another open tab follows the settings, but its AI stays idle @one-screen", async ({ game, page, context }) => {
  await game.open();
  await game.menu("Settings");
  const second = new GamePage(await context.newPage(), game.url);
  await second.open("?seed=2");
  await second.inPanel("Watch the AI", () => second.page.locator("#show-values").check());
  await second.setAi({ speed: 0 });
  await second.clickAi("Start the AI");
  await second.choose("Animation", "Slow");
  await second.inPanel("Settings", () => saveTheme(second, { Name: "Rose", Page: "#ffeeee" }));
  await expect.poll(() => second.moves()).toBeGreaterThan(1);

  await expectPageColor(page, "rgb(255, 238, 238)");
  await expect(game.field("Theme")).toHaveValue("custom:Rose");
  await expect(game.field("Animation")).toHaveValue("2");
  expect(await game.moves()).toBe(0);
  await expect(page.locator("#values .best")).toHaveCount(0);
});
