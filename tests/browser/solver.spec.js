import { readFileSync } from "node:fs";

import { PNG } from "pngjs";

import { twenty48 } from "./support/binary.js";
import { expect, test } from "./support/game.js";
import { audit } from "./support/look.js";
import { screenshot } from "./support/screenshots.js";

const BOARD = "9876335847696547";
const ranksOf = (board) => [...board].map((digit) => Number.parseInt(digit, 36));
const textOf = (ranks) => ranks.map((rank) => (rank ? String(2 ** rank) : ""));
const tilesIn = (game, id) => game.page.locator(`#${id} > button`);
const best = (board) => JSON.parse(twenty48("hint", "--json", board)).moves[0];

/** The page's own typeface is one that the classifier has not been trained on. */
const pictureOf = async (game, cells, seed = 1) =>
  (await screenshot(game.page, seed, ["Clear Sans"], { rows: 4, columns: 4, cells })).file;

/** Sends the page a drop or a paste. */
const bring = (game, how, { name, mimeType, buffer }) =>
  game.page.evaluate(
    ([how, name, type, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name, { type }));
      const event =
        how === "drop"
          ? new DragEvent("drop", { dataTransfer: data })
          : new ClipboardEvent("paste", { clipboardData: data });
      dispatchEvent(event);
    },
    [how, name, mimeType, [...buffer]],
  );

async function expectSolved(game, board) {
  await expect(tilesIn(game, "editor-board")).toHaveText(textOf(ranksOf(board)));
  await expect(game.page.locator(`#editor-board .arrow.${best(board).direction}`)).toBeInViewport({ ratio: 1 });
  await expect(game.page.locator("#solution")).toHaveText(`Play ${best(board).direction}`);
}

test("a screenshot becomes an arrow in two taps, and the game in progress is untouched @smoke", async ({
  game,
  page,
}) => {
  await game.open("?seed=7");
  const before = await game.play(5);
  await game.button("Solve my board").click();
  await expect(tilesIn(game, "editor-board")).toHaveText(Array(16).fill(""));
  await game.upload("Choose a screenshot", await pictureOf(game, ranksOf(BOARD)));
  await expectSolved(game, BOARD);
  await audit(page);
  await game.button("Close").click();
  expect(await game.settled()).toBe(before);
  await game.play(1);
  await expect(page.locator("#best-label")).toHaveText("Best");
});

for (const how of ["drop", "paste"]) {
  test(`a ${how} of a screenshot solves it, and leaves the tiles' pictures alone`, async ({ game, page }) => {
    await game.open();
    await bring(game, how, await pictureOf(game, ranksOf(BOARD), 2));
    await expectSolved(game, BOARD);
    await expect(page.locator("#picture-list li")).toHaveCount(0);
  });
}

test("a board that is tapped in or typed is solved as it stands", async ({ game, page }) => {
  await game.open("#/solve");
  for (const tile of ["2", "2", "4", "8"])
    await page.locator("#palette").getByRole("button", { name: tile, exact: true }).click();
  await expectSolved(game, "1123000000000000");
  await page.locator("#editor-text").fill(BOARD);
  await page.locator("#editor-board").scrollIntoViewIfNeeded();
  await expectSolved(game, BOARD);
});

test("a cell that cannot be read is marked, and one tap corrects it @phone", async ({ game, page }) => {
  await game.open(`?board=${BOARD}`);
  const tile = page.locator(".tiles .face").nth(5);
  await tile.evaluate((face) => (face.firstChild.textContent = "W?"));
  const buffer = await page.screenshot();
  await game.button("Solve my board").click();
  await game.upload("Choose a screenshot", { name: "own.png", mimeType: "image/png", buffer });
  await expect(page.locator("#editor-guide")).toContainText("1 cell in doubt");
  await expect(tilesIn(game, "editor-board").nth(5)).toHaveAttribute("aria-invalid", "true");
  const eight = page.locator("#palette").getByRole("button", { name: "8", exact: true });
  await expect(eight).toBeInViewport({ ratio: 1 });
  await eight.tap();
  await expectSolved(game, BOARD);
  await expect(page.locator("#editor [aria-invalid]")).toHaveCount(0);
});

test("a picture of the game in play is help, so it asks first", async ({ game, page }) => {
  await game.open("?seed=7");
  const board = await game.play(12);
  await bring(game, "paste", await pictureOf(game, ranksOf(board)));
  await expect(game.notices).toContainText("counts as helped");
  await expect(page.locator("#editor-board .arrow")).toHaveCount(0);
  await game.button("Help me").click();
  await expectSolved(game, board);
  await game.button("Close").click();
  await game.play(1);
  await expect(page.locator("#best-label")).toHaveText("Best helped");
});

test("the editor and the solver each keep their board, and a drop closes no other screen", async ({ game, page }) => {
  await game.open("?seed=7#/editor");
  await page.locator("#editor-text").fill("1234000000000000");
  await expect(tilesIn(game, "editor-board").nth(3)).toHaveText("16");
  await game.button("Close").click();
  const picture = await pictureOf(game, ranksOf(BOARD));
  await bring(game, "drop", picture);
  await expectSolved(game, BOARD);
  await game.button("Close").click();
  await game.menu("Edit the board");
  await expect(tilesIn(game, "editor-board")).toHaveText(textOf(ranksOf("1234000000000000")));
  await game.button("Close").click();
  await game.button("Solve my board").click();
  await expectSolved(game, BOARD);
  await game.button("Close").click();
  await game.menu("Practice");
  await expect(page.locator("#practice .menu")).toBeVisible();
  await bring(game, "drop", picture);
  await expect(page.locator("#practice #notices")).toContainText("go into Settings");
});

test("a new screenshot brings Follow along up to date", async ({ game, page }) => {
  await game.open("#/solve");
  await game.upload("Choose a screenshot", await pictureOf(game, ranksOf(BOARD)));
  await expectSolved(game, BOARD);
  await game.button("Follow along").click();
  await expect(page.locator("#follower-step")).toContainText("Move 1.");
  const shown = () => page.locator("#board [role=gridcell]");

  const next = best(BOARD)
    .board.flat()
    .map((tile) => (tile ? Math.log2(tile) : 2));
  await game.upload("New screenshot", await pictureOf(game, next));
  await expect(shown()).toHaveText(textOf(next));
  await expect(game.score).toHaveText("16");
  expect(await game.moves()).toBe(1);
  await game.upload("New screenshot", await pictureOf(game, next, 2));
  await expect(game.notices).toContainText("has not changed");

  for (const later of ["ba98012300120001", "ba98412300220010"]) {
    await bring(game, "paste", await pictureOf(game, ranksOf(later)));
    await expect(shown()).toHaveText(textOf(ranksOf(later)));
    await expect(page.locator("#follower-advice")).toHaveText(`Play ${best(later).direction}`);
  }
  await expect(game.score).toHaveText("16");
  await game.reload();
  await expect(page.locator("#follower-step")).toContainText("Move 1.");
  await game.button("Close").click();
  await game.menu("My games");
  await expect(game.listed("")).toHaveCount(2);
});

test("Follow along asks about a cell in doubt or another size, and one tap goes on", async ({ game, page }) => {
  await game.open("#/solve");
  await page.locator("#editor-text").fill("b987345621000001");
  await game.button("Follow along").click();
  await expect(page.locator("#follower-step")).toContainText("Move 1.");
  const small = await screenshot(page, 1, ["Clear Sans"], { rows: 3, columns: 3, cells: ranksOf("123456000") });
  await game.upload("New screenshot", small.file);
  await expect(page.locator("#editor h2")).toHaveText("Correct the board");
  await game.press(["Escape"]);
  await game.upload("New screenshot", "tests/data/pictures/unsure.webp");
  await expect(page.locator("#editor-guide")).toContainText("1 cell in doubt");
  await page.locator("#palette").getByRole("button", { name: "16", exact: true }).click();
  await expect(page.locator("#editor")).toBeHidden();
  await game.expectBoard("b987345621000010");
});

test("what shows no board, or is too large, is refused with the cause @served @static", async ({ game }) => {
  await game.open("#/solve");
  await game.page.locator("#editor-text").fill(BOARD);
  await expect(game.page.locator("#editor-board .arrow")).toBeVisible();
  const blank = PNG.sync.write(new PNG({ width: 8, height: 8 }));
  const text = Buffer.from("2 4 8");
  for (const [buffer, cause] of [
    [blank, "No 2048 board was found in the picture"],
    [text, "This is no picture that the browser can open"],
    [readFileSync("tests/data/pictures/72-megapixels.png"), "The picture is over 64 megapixels."],
  ]) {
    await game.upload("Choose a screenshot", { name: "a.png", mimeType: "image/png", buffer });
    await expect(game.notices).toContainText(cause);
    await expect(game.page.locator("#editor-board .arrow")).toBeHidden();
  }
});

test("screenshots in other colours and sizes are read, or else have a mark @static @one-screen", async ({
  game,
  page,
}) => {
  await game.open("#/solve");
  const misread = [];
  for (let seed = 100; seed < 125; seed++) {
    const { file, cells } = await screenshot(page, seed, ["Clear Sans"]);
    await game.button("Clear").click();
    await game.upload("Choose a screenshot", file);
    await expect(page.locator("#screenshot canvas")).toBeVisible();
    if (String(await tilesIn(game, "editor-board").allTextContents()) === String(textOf(cells))) continue;
    misread.push(seed);
    await expect(page.locator("#editor [aria-invalid]").first()).toBeVisible();
  }
  expect(misread.length).toBeLessThan(3);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });
  test("the installed site takes a shared screenshot, offline too @static @phone @one-hosting", async ({
    game,
    page,
    context,
  }) => {
    await game.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const { action, method, enctype, params } = JSON.parse(readFileSync("site/manifest.json", "utf8")).share_target;
    const form = `<form action="${action}" method="${method}" enctype="${enctype}"><input id="sent" type="file" name="${params.files[0].name}"></form>`;
    const share = async (board) => {
      await page.evaluate((form) => document.body.insertAdjacentHTML("beforeend", form), form);
      await page.locator("#sent").setInputFiles(await pictureOf(game, ranksOf(board)));
      await page.locator("#sent").evaluate((input) => input.form.submit());
    };
    await context.setOffline(true);
    await share(BOARD);
    await expect(tilesIn(game, "editor-board")).toHaveText(textOf(ranksOf(BOARD)));
    await expect(page.locator("#editor-board .arrow")).toBeVisible();
    await game.reload();
    await expect(page.locator("#editor-board .arrow")).toBeVisible();
    await expect(page.locator("#screenshot canvas")).toHaveCount(0);

    await game.button("Follow along").click();
    await expect(page.locator("#follower-step")).toContainText("Move 1.");
    await share("ba98012300120001");
    await expect(page.locator("#board [role=gridcell]")).toHaveText(textOf(ranksOf("ba98012300120001")));
    await expect(page.locator("#follower-step")).toBeVisible();
  });
});
