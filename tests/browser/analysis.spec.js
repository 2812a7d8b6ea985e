import { twenty48 } from "./support/binary.js";
import { expect, test } from "./support/game.js";
import { audit } from "./support/look.js";
import { arenaGame } from "./support/records.js";
import { swipe } from "./support/swipe.js";

const KEYS = { Up: "w", Left: "a", Down: "s", Right: "d" };
const STEPS = { Up: [0, -60], Left: [-60, 0], Down: [0, 60], Right: [60, 0] };
const tilesOf = (page) => page.locator("#analysis-board > button").allTextContents();
const movesOf = (text) => text.split("\n").filter((line) => /^[URDL] /.test(line));

test("a long game is explored by its stages, and its variations outlive a reload and an export @desktop @phone", async ({
  game,
  page,
  hasTouch,
}) => {
  const { text } = arenaGame("--depth 1 --seed 4 --max-moves 25000");
  expect(movesOf(text)).toHaveLength(25_000);
  await game.open();
  await game.importGame(text);
  await game.menu("Analysis board");
  const place = page.locator("#analysis-place");
  await expect(place).toContainText("The last board");
  await (hasTouch ? game.button("Earlier stage").tap() : game.press(["ArrowUp"]));
  await expect(place).toContainText(/stage (\d+) of \1$/);
  const start = await place.textContent();

  const ends = [];
  await expect(page.locator("#analysis-board .arrow.best")).toBeVisible();
  const unplayed = page.locator("#analysis-moves [aria-disabled=false][aria-pressed=false]").first();
  const way = (await unplayed.getAttribute("aria-label")).split(":")[0];
  for (const tile of ["4", "2"]) {
    await expect(place).toHaveText(start);
    const { x, y, width, height } = await page.locator("#analysis-board").boundingBox();
    await (hasTouch
      ? swipe(page, "touch", { x: x + width / 2, y: y + height / 2 }, STEPS[way])
      : game.press([KEYS[way]]));
    const empty = page.locator("#analysis-board :enabled").last();
    await expect(empty).toBeVisible();
    const cell = await empty.evaluate((key) => [...key.parentElement.children].indexOf(key));
    await (hasTouch
      ? game
          .button(tile)
          .tap()
          .then(() => empty.tap())
      : game.press([tile, "Tab"]).then(async () => {
          await expect(page.locator("#analysis-board :enabled").first()).toBeFocused();
          await empty.press("Enter");
        }));
    await expect(place).toContainText("in a variation");
    ends.push(await tilesOf(page));
    expect(ends.at(-1)[cell]).toBe(tile);
    if (tile === "4") await (hasTouch ? game.button("One move back").tap() : game.press(["ArrowLeft"]));
  }
  await audit(page);
  await expect(page).toHaveURL(/analysis=[\d-]+,\d+,./);
  await game.reload();
  await expect.poll(() => tilesOf(page)).toEqual(ends[1]);
  const found = [];
  for (const variation of await page.locator("#variations").getByRole("button", { name: /^Move/ }).all()) {
    await variation.click();
    found.push(await tilesOf(page));
  }
  expect(found.sort()).toEqual(ends.sort());

  await game.button("Close").click();
  const exported = await game.exportGame();
  expect(movesOf(exported)).toEqual(movesOf(text));
  expect(exported.match(/^variation \d+ [URDL] \w\d [24]$/gm)).toHaveLength(2);
});

test("stepping needs no engine @one-hosting", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.play(20);
  const earlier = await page.locator("#board [role=gridcell]").allTextContents();
  await game.play(5);
  await game.press(["b"]);
  await expect(page.locator("#analysis-place")).toContainText("The last board");
  await page.route("**/api", () => {});
  await game.press(Array(5).fill("ArrowLeft"));
  expect(await tilesOf(page)).toEqual(earlier);
});

test("moves and new tiles show the table's values, and the variations form a tree @served @static", async ({
  game,
  page,
}) => {
  const solved = (board) => JSON.parse(twenty48("solve", "--json", "--board", board));
  await game.open("#/editor");
  await page.locator("#editor-text").fill("16 8 0/2 4 0");
  await game.button("Analyse").click();
  await expect(page.locator("#analysis-figures")).toHaveText("Exact points to come");
  await expect(game.button(`Right: ${solved("16 8 0/2 4 0").value.toFixed(1)}`)).toBeVisible();
  await game.press(["d"]);
  const cell = page.locator("#analysis-board :enabled").first();
  await expect(cell).toHaveAttribute("data-figure", solved("2 16 8/0 2 4").value.toFixed(1));
  await game.press(["4"]);
  await expect(cell).toHaveAttribute("data-figure", solved("4 16 8/0 2 4").value.toFixed(1));
  await cell.click();
  for (const tile of ["2", "4"]) {
    await expect(page.locator("#analysis-place")).toContainText("Move 2,");
    await game.press(["s", tile]);
    await cell.click();
    await expect(page.locator("#analysis-place")).toContainText("Move 3,");
    await game.press(["ArrowLeft"]);
  }
  await expect(page.locator("#variations .quiet")).toHaveText([/as it was played/, "Move 1: → ↓", "Move 2: ↓"]);
  await game.button("Remove Move 2: ↓").click();
  await game.button("Close").click();
  const exported = await game.exportGame();
  expect(exported.split("\n").slice(1)).toEqual(["variation 0 R a1 4 D a1 2", ""]);
});

test("it asks before it helps a game that goes on, and variations survive another line and an import", async ({
  game,
  page,
  browser,
}) => {
  await game.open("?seed=7");
  await game.play(10);
  await game.press(["b"]);
  await game.button("Show chances").click();
  await expect(game.notices).toContainText("counts as helped");
  await game.button("Dismiss").click();
  await page.locator("#scrubber").focus();
  await game.press(
    [..."wasd"].flatMap((key) => [key, "Enter"]),
    50,
  );
  await expect(page.locator("#analysis-place")).toContainText("in a variation");
  await game.press(["End"]);
  await expect(page.locator("#analysis-moves")).not.toContainText("%");
  const end = await tilesOf(page);
  await game.press(["Escape"]);
  await game.play(1);
  await expect(page.locator("#best-label")).toHaveText("Best");
  await game.press(Array(6).fill("u"));
  await game.play(2);

  const other = new game.constructor(await (await browser.newContext()).newPage(), game.url);
  await other.open();
  await other.importGame(await game.exportGame());
  await other.press(["b"]);
  await other.page.locator("#variations .quiet").last().click();
  expect(await tilesOf(other.page)).toEqual(end);
  await other.page.context().close();
});

test("a look at a new game is no help, practice asks first, and a chosen move can be dropped @one-hosting", async ({
  game,
  page,
}) => {
  await game.open("?seed=7");
  await game.press(["b"]);
  await expect(game.button("Show chances")).toBeVisible();
  await game.press(["w"]);
  await expect(game.button("A random tile")).toBeVisible();
  await game.press(["w"]);
  await expect(game.button("One move back")).toBeVisible();
  await game.press(["Escape"]);
  await game.play(10);
  await expect(page.locator("#best-label")).toHaveText("Best");

  await game.press(["b"]);
  await game.button("One move back").click();
  await game.button("Practise from here").click();
  await game.button("Help me").click();
  await expect(game.button("Stop practising")).toBeVisible();
});

test("a variation keeps its place while the moves before it are taken back @one-hosting", async ({ game, page }) => {
  const tryEveryMove = async () => {
    await game.press(["b"]);
    await expect(page.locator("#analysis-place")).toContainText("The last board");
    await game.press(
      [..."wasd"].flatMap((key) => [key, "Enter"]),
      100,
    );
    await expect(page.locator("#analysis-place")).toContainText("in a variation");
    await game.button("Close").click();
  };
  await game.open("?seed=7");
  await game.play(10);
  await tryEveryMove();
  await game.press(Array(5).fill("u"));
  await tryEveryMove();
  await game.press(Array(5).fill("y"));
  await game.settled();
  expect((await game.exportGame()).match(/^variation \d+/gm).sort()).toEqual(["variation 10", "variation 5"]);
});

test("a board with no move left offers no practice @one-hosting", async ({ game, page }) => {
  await game.open();
  await game.importGame(arenaGame("--ai random --seed 1").text);
  await game.menu("Analysis board");
  await expect(page.locator("#analysis-remark")).toContainText("No move is left");
  await expect(game.button("Practise from here")).toBeHidden();
  await expect(page.locator("#analysis-side")).not.toContainText("has not been checked");
});
