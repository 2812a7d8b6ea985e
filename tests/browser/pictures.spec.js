import { expect, GamePage, test } from "./support/game.js";
import { heldUpright, HOSTILE_SVG, pixels, RED_GIF, stripes, writeFolder } from "./support/pictures.js";

const CORNER = [[0.1, 0.1]];
const asUploads = (files) =>
  Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) }));

const addPictures = (game, files, button = "Add pictures") =>
  game.inPanel("Settings", async () => {
    await game.upload(button, files);
    await expect(game.notices).toContainText("added");
    const report = await game.notices.textContent();
    await game.button("Dismiss").click();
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
  await expect(page.locator("#tiles .rank-3 span")).toBeHidden();
  await expect(page.locator("#tiles .rank-4 span")).toBeVisible();
});

test("a phone's photo is upright, undistorted and sharp", async ({ game, page }) => {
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
  const sharpness = await page.locator("#tiles .face").evaluate(async (face) => {
    const image = Object.assign(new Image(), { src: getComputedStyle(face).backgroundImage.slice(5, -2) });
    await image.decode();
    return image.naturalWidth / (face.offsetWidth * devicePixelRatio);
  });
  expect(sharpness).toBeGreaterThanOrEqual(1);
  await game.choose("Fit", "Whole picture");
  expect(
    await pixels(page, 1, [
      [0.5, 0.05],
      [0.1, 0.05],
    ]),
  ).toEqual(["blue", "other"]);
});

test("dropped pictures are added, and a numbered series keeps its order", async ({ game, page }) => {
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
  for (const [index, color] of ["red", "lime", "blue"].entries())
    await expect.poll(() => pixels(page, index + 1, CORNER)).toEqual([color]);
  await game.inPanel("Settings", () => game.button("Remove all pictures").click());
  await expect.poll(() => pixels(page, 1, CORNER)).toEqual(["other"]);
});

test("a dropped folder is read", async ({ game, page }, info) => {
  await game.open("?board=1230000000000000");
  const data = { items: [], files: [await writeFolder(info, { "8.gif": RED_GIF })], dragOperationsMask: 1 };
  const cdp = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await cdp.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
  await expect.poll(() => pixels(page, 3, CORNER)).toEqual(["red"]);
});

test("two tabs keep each other's pictures, and removing them can be taken back", async ({ game, context }) => {
  await game.open();
  const second = new GamePage(await context.newPage(), game.url);
  await second.open();
  await addPictures(game, asUploads({ "2.gif": RED_GIF }));
  await addPictures(second, asUploads({ "4.gif": RED_GIF }));
  await game.button("Settings").click();
  await game.button("Remove all pictures").click();
  await game.button("Restore").click();
  await expect(game.page.locator("#picture-list .name")).toHaveText(["2.gif", "4.gif"]);
});
