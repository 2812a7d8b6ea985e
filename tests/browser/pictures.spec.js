import { serve } from "./support/binary.js";
import { expect, GamePage, test } from "./support/game.js";
import {
  heldUpright,
  HOSTILE_SVG,
  pixels,
  RED_BMP,
  RED_GIF,
  sharpness,
  stripes,
  visibleContrast,
  writeFolder,
} from "./support/pictures.js";

const CORNER = [[0.1, 0.1]];
const asUploads = (files) =>
  Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));

const addPictures = (game, files, button = "Add pictures") =>
  game.inPanel("Settings", async () => {
    await game.upload(button, files);
    await expect(game.notices).toContainText("added");
    const report = await game.notices.textContent();
    await game.button("Dismiss").first().click();
    return report;
  });

test("a folder's pictures go to their tiles by name and natural order, and survive a restart", async ({
  game,
  page,
}, info) => {
  await game.open("?board=123b400000000000");
  const folder = await writeFolder(info, {
    "2048.JPG": await stripes(page, "jpeg", 40, 40, ["lime"]),
    "4.gif": RED_GIF,
    "cat 10.svg": HOSTILE_SVG,
    "cat 9.webp": await stripes(page, "webp", 30, 90, ["lime"]),
    "broken.png": "not a picture",
    "._2.png": "",
    "Thumbs.db": "",
  });
  expect(await addPictures(game, folder, "Choose a folder")).toContain(
    "4 pictures added. Unreadable, or over 64 MB: broken.png.",
  );
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  await game.reload();
  for (const [rank, color] of [
    [1, "lime"],
    [2, "red"],
    [3, "blue"],
    [11, "lime"],
    [4, "other"],
  ]) {
    await expect.poll(() => pixels(page, rank, CORNER), `rank ${rank}`).toEqual([color]);
  }

  await game.inPanel("Settings", async () => {
    await game.field("Tile for 4.gif").selectOption("8");
    await page.getByLabel("Show the number on top").uncheck();
  });
  await expect.poll(() => pixels(page, 3, CORNER)).toEqual(["red"]);
  expect(await pixels(page, 2, CORNER)).toEqual(["blue"]);
  await expect(page.locator(".tiles .rank-3 span")).toBeHidden();
  await expect(page.locator(".tiles .rank-4 span")).toBeVisible();
});

test("a phone's photo is upright, undistorted and sharp @phone", async ({ game, page }) => {
  await game.open("?size=2&board=1000");
  const photo = heldUpright(await stripes(page, "jpeg", 4000, 2000, ["blue", "red", "lime", "blue"]));
  await addPictures(game, asUploads({ "IMG_0001.jpeg": photo }));
  // Turned upright, the stripes lie across it, and the square in its middle holds only the inner two.
  await expect
    .poll(() =>
      pixels(page, 1, [
        [0.1, 0.05],
        [0.1, 0.48],
        [0.1, 0.52],
        [0.9, 0.95],
      ]),
    )
    .toEqual(["red", "red", "lime", "lime"]);
  expect(await sharpness(page, 1)).toBeGreaterThanOrEqual(1);
  await game.choose("Fit", "Whole picture");
  expect(
    await pixels(page, 1, [
      [0.5, 0.05],
      [0.1, 0.05],
    ]),
  ).toEqual(["blue", "other"]);
});

test("dropped pictures are added only if the player says so, and a numbered series keeps its order", async ({
  game,
  page,
}) => {
  await game.open("?board=1230000000000000");
  const files = await Promise.all(
    ["red", "lime", "blue"].map(async (color) => [...(await stripes(page, "png", 8, 8, [color]))]),
  );
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [index, bytes] of files.entries())
      dataTransfer.items.add(new File([new Uint8Array(bytes)], `${index + 1}.png`));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  }, files);
  await expect(game.notices).toContainText("Pictures for the tiles go into Settings.");
  expect(await pixels(page, 1, CORNER)).toEqual(["other"]);
  await game.button("Use on the tiles").click();
  await game.button("Close").click();
  for (const [index, color] of ["red", "lime", "blue"].entries())
    await expect.poll(() => pixels(page, index + 1, CORNER)).toEqual([color]);
  await game.inPanel("Settings", () => game.button("Remove all pictures").click());
  await expect.poll(() => pixels(page, 1, CORNER)).toEqual(["other"]);
});

test("a folder that is dropped on Settings is read, and what is no picture is named", async ({ game, page }, info) => {
  await game.open("?board=1230000000000000");
  const files = { "8.gif": RED_GIF, "4.bmp": RED_BMP, "notes.txt": "", ".DS_Store": "" };
  const data = { items: [], files: [await writeFolder(info, files)], dragOperationsMask: 1 };
  await game.menu("Settings");
  const cdp = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await cdp.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
  await expect(game.notices).toContainText("2 pictures added. Skipped, as no picture: notes.txt.");
  await game.button("Close").click();
  await expect.poll(() => pixels(page, 2, CORNER)).toEqual(["red"]);
  await expect.poll(() => pixels(page, 3, CORNER)).toEqual(["red"]);
});

test("two tabs keep each other's pictures, and removing them can be taken back", async ({ game, context }) => {
  await game.open();
  const second = new GamePage(await context.newPage(), game.url);
  await second.open();
  await addPictures(game, asUploads({ "2.gif": RED_GIF }));
  await addPictures(second, asUploads({ "4.gif": RED_GIF }));
  await game.menu("Settings");
  await game.button("Remove all pictures").click();
  await game.button("Restore").click();
  await expect(game.page.locator("#picture-list .name")).toHaveText(["2.gif", "4.gif"]);
});

const expectTiles = async (page, colors) => {
  for (const [index, color] of colors.entries())
    await expect.poll(() => pixels(page, index + 1, CORNER), `rank ${index + 1}`).toEqual([color]);
};

/** Opens a board of a 2, a 4 and an 8, with a red, a lime and a blue picture on them. */
async function openWithThree(game) {
  await game.open("?board=1230000000000000");
  const files = {};
  for (const [name, color] of Object.entries({ a: "red", b: "lime", c: "blue" }))
    files[`${name}.png`] = await stripes(game.page, "png", 8, 8, [color]);
  await addPictures(game, asUploads(files));
}

test("every removed picture can be restored, even after a restart, until it is erased", async ({ game, page }) => {
  await openWithThree(game);
  await game.inPanel("Settings", async () => {
    for (const name of ["a.png", "b.png", "c.png"]) {
      await game.button(`Remove ${name}`).click();
      await expect(game.button(`Remove ${name}`)).toBeHidden();
    }
  });
  await game.reload();
  await expectTiles(page, ["other", "other", "other"]);
  await game.inPanel("Settings", async () => {
    await page.getByText("Removed pictures (3)").click();
    await expect(page.locator("#removed-pictures img").first()).toHaveJSProperty("naturalWidth", 8);
    await game.button("Restore a.png").click();
    await expect(page.getByText("Removed pictures (2)")).toBeVisible();
    await game.button("Restore b.png").click();
    await expect(page.getByText("Removed pictures (1)")).toBeVisible();
    await game.button("Erase these pictures…").click();
    await game.button("Erase for good").click();
    await expect(page.getByText("Removed pictures")).toBeHidden();
  });
  await game.reload();
  await expectTiles(page, ["red", "lime", "other"]);
  await game.inPanel("Settings", () => expect(page.getByText("Removed pictures")).toBeHidden());
});

test("a double click removes one picture, and Restore brings it back", async ({ game, page }) => {
  await openWithThree(game);
  const names = page.locator("#picture-list .name");
  await game.menu("Settings");
  await game.button("Remove a.png").dblclick();
  await game.button("Restore").click();
  await expect(names).toHaveText(["a.png", "b.png", "c.png"]);

  // In a slower one, the next picture's button has come under the pointer by the second click.
  await game.button("Remove a.png").click();
  await expect(names).toHaveText(["b.png", "c.png"]);
  await game.button("Remove b.png").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await game.button("Restore").click();
  await expect(names).toHaveText(["a.png", "b.png", "c.png"]);
});

test("only a real folder replaces the pictures, and they can be restored", async ({ game, page }, info) => {
  await openWithThree(game);
  // As on iOS before 18.4, the chooser gives a loose file.
  const chooser = page.locator("#choose-folder + input");
  await chooser.evaluate((input) => (input.webkitdirectory = false));
  await addPictures(game, asUploads({ "8.gif": RED_GIF }), "Choose a folder");
  await expectTiles(page, ["red", "lime", "red"]);

  await chooser.evaluate((input) => (input.webkitdirectory = true));
  await addPictures(game, await writeFolder(info, { "4.gif": RED_GIF }), "Choose a folder");
  await expectTiles(page, ["other", "red", "other"]);
  await game.inPanel("Settings", async () => {
    await page.getByText("Removed pictures (4)").click();
    await game.button("Restore b.png").click();
    await expect(game.button("Restore 4.gif")).toBeVisible();
    await game.button("Restore c.png").click();
  });
  await expectTiles(page, ["other", "lime", "blue"]);
});

test("arrow keys in a picture's list leave alone the tiles that they pass", async ({ game, page }) => {
  await openWithThree(game);
  const names = page.locator("#picture-list .name");
  await game.inPanel("Settings", async () => {
    await game.field("Tile for a.png").focus();
    await game.press(["ArrowDown", "ArrowDown", "Tab"], 100);
    await expect(names).toHaveText(["c.png", "b.png", "a.png"]);
    await expect(game.button("Remove a.png")).toBeFocused();
    await game.press(["Shift+Tab", "ArrowUp", "Enter"], 100);
    await expect(names).toHaveText(["c.png", "a.png", "b.png"]);
    await expect(game.field("Tile for a.png")).toBeFocused();
  });
  await expectTiles(page, ["blue", "red", "lime"]);
});

test("pixel art, a long strip, an SVG with no size and a .jfif are all sharp", async ({ game, page }) => {
  await game.open("?size=2x3&board=123450");
  const svg = (body) => `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>`;
  const files = {
    "2.png": await stripes(page, "png", 16, 16, ["red", "blue"]),
    "4.png": await stripes(page, "png", 16_000, 400, ["red", "blue"]),
    "8.svg": svg(`<path d="M400 400h10v20h-10z" fill="red"/><path d="M410 400h10v20h-10z" fill="blue"/>`),
    "16.svg": svg(`<rect width="100%" height="100%" fill="blue"/><rect width="50%" height="100%" fill="red"/>`),
    "32.jfif": await stripes(page, "jpeg", 640, 640, ["red", "blue"]),
    "64.svg": svg(""),
  };
  expect(await addPictures(game, asUploads(files))).toContain("5 pictures added. Unreadable, or over 64 MB: 64.svg.");
  const across = [0.05, 0.49, 0.51, 0.95].map((x) => [x, 0.1]);
  for (const rank of [1, 2, 3, 4, 5])
    await expect.poll(() => pixels(page, rank, across), `rank ${rank}`).toEqual(["red", "red", "blue", "blue"]);
  expect(await sharpness(page, 2)).toBeGreaterThanOrEqual(1);
});

test("fine lines in a large picture blend evenly as it is shrunk", async ({ game, page }) => {
  await game.open("?size=2&board=1000");
  const lines = Array.from({ length: 3850 }, (_, index) => (index % 5 === 0 ? "white" : "black"));
  await addPictures(game, asUploads({ "2.png": await stripes(page, "png", 3850, 3850, lines) }));
  await game.inPanel("Settings", () => page.getByLabel("Show the number on top").uncheck());
  await expect.poll(() => visibleContrast(page.locator(".tiles .rank-1"))).toBeLessThan(1.5);
});

test("another open tab shows the pictures as they change", async ({ game, page, context }) => {
  const second = new GamePage(await context.newPage(), game.url);
  await game.open("?board=1230000000000000");
  await openWithThree(second);
  await expectTiles(page, ["red", "lime", "blue"]);
  await second.inPanel("Settings", () => second.button("Remove b.png").click());
  await expectTiles(page, ["red", "other", "blue"]);
});

test("--tiles serves a .jfif @one-hosting @one-screen", async ({ game, page }, info) => {
  const folder = await writeFolder(info, { "2.jfif": await stripes(page, "jpeg", 40, 40, ["lime"]) });
  const server = await serve({ args: ["--tiles", folder] });
  try {
    game.url = server.url;
    await game.open("?board=1000000000000000");
    await expectTiles(page, ["lime"]);
  } finally {
    await server.stop();
  }
});
