import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { twenty48 } from "./support/binary.js";
import { expect, GamePage, test } from "./support/game.js";
import { audit } from "./support/look.js";
import { arenaGame } from "./support/records.js";

/** Left plays on, and right loses whatever tile comes. */
const ON_THE_EDGE = "9876335847696547";
const capitalised = (word) => word[0].toUpperCase() + word.slice(1);
/** At the level that a new player starts with. */
const hintFor = (board, level = "casual") => JSON.parse(twenty48("hint", "--json", "--level", level, board));
const spelt = (rows) => rows.map((row) => row.join(" ")).join("/");

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

/** Also fails if anything in an open panel needs scrolling sideways. */
async function auditPanel(page) {
  await audit(page);
  const overflows = (bodies) => bodies.filter((body) => body.scrollWidth > body.clientWidth).length;
  expect(await page.locator("dialog[open] .body").evaluateAll(overflows)).toBe(0);
}

function reviewed(options, info) {
  const file = info.outputPath("<b>game&.2048");
  const { text } = arenaGame(options);
  writeFileSync(file, text);
  return { file, text, ...JSON.parse(twenty48("review", "--json", file)) };
}

test("a hint shows the best move, and what each move brings @smoke", async ({ game, page, hasTouch }) => {
  await game.open(`?board=${ON_THE_EDGE}`);
  await (hasTouch ? game.button("Hint").tap() : game.press(["t"]));
  await expect(page.locator(".hint-arrow .left")).toBeVisible();
  await expect(page.locator("#best-label")).toHaveText("Best helped");
  await game.button("Why?").click();
  const [best, bad] = [0, 1].map((place) => page.locator("#advice li").nth(place));
  const { moves } = hintFor(ON_THE_EDGE);
  await expect(best.getByRole("img")).toHaveAccessibleName(spelt(moves[0].board).replaceAll("/", " / "));
  await expect(page.locator("#hint-summary")).toHaveText(
    /^Left keeps the chance of 2048 at [\d.]+%; right drops it to 0%/,
  );
  await expect(best).toContainText(/Best[\d.]+% chance of 2048.* risk of losing within \d moves/);
  await expect(best).not.toContainText("points");
  await expect(best).toContainText(moves[0].reason);
  await expect(best.locator(".marked")).toHaveCount(2);
  await expect(bad).toContainText("100% risk of losing");
  await expect(bad).toContainText(moves[1].reason);
  await auditPanel(page);
  await best.getByRole("button", { name: "Left" }).click();
  await game.expectBoard(/^9876458[12]47696547$/);
  await expect(page.locator(".hint-arrow .arrow, #advice li")).toHaveCount(0);

  await game.open("?size=3x5");
  await game.press(["t"]);
  await expect(page.locator("#advice li").first()).toContainText("No risk of losing");
  await expect(page.locator("#advice")).not.toContainText(/points|chance|Good too|Mistake/);
});

test("coach mode warns after a blunder, and takes it back @static @phone", async ({ game, page }) => {
  await game.open(`?board=${ON_THE_EDGE}`);
  await game.inPanel("Settings", () => page.locator("#settings-warnings").check());
  await game.press(["ArrowRight"]);
  await expect(game.notices).toContainText(/Move 1, blunder: Right drops the chance of 2048 to 0%; left keeps it/);
  await game.button("Take it back").click();
  await game.expectBoard(ON_THE_EDGE);
  await expect(game.notices).toBeEmpty();
});

test("the editor takes taps, keys and pasted text, and its link carries the position @phone", async ({
  game,
  page,
  context,
}) => {
  await game.open("?seed=7");
  await game.menu("My games");
  await game.button("Set up a board").click();
  await game.button("Clear").click();
  await game.button("Play on").click();
  await expect(page.locator("#editor-error")).toContainText("The board is empty");
  for (const name of ["1024", "512", "Empty", "2"]) await game.button(name).click();
  await game.button("empty at row 3, column 1").click();
  await page.keyboard.type("128 16 4");
  const text = game.field("Type or paste a board");
  await expect(text).toHaveValue("1024 512 0 2\n0 0 0 0\n128 16 4 0\n0 0 0 0");
  await auditPanel(page);
  const friend = new GamePage(await context.newPage(), await game.field("Link to this position").inputValue());
  await game.button("Get a hint").click();
  await game.expectBoard("a901000074200000");
  await expect(page.locator(`.hint-arrow .${hintFor("a901000074200000").best}`)).toBeVisible();
  await friend.open();
  await friend.expectBoard("a901000074200000");
  await friend.page.close();

  await paste(page, "2 4 3\n0 0 0");
  await expect(page.locator("#editor-error")).toContainText("Row 1, cell 3");
  await game.button("Play on").click();
  await expect(text).toBeFocused();
  await text.fill("-----------\n| 64 |    | > 2 < |\n-----------\n|  8 |  4 |     |\n-----------");
  await expect(game.button("2 at row 1, column 3")).toBeVisible();
  await expect(page.locator("#editor-error")).toContainText("Read as 2x3");
  await game.button("AI plays on").click();
  await expect(page.locator("#veil")).toContainText(/Game over/);
  await expect(page.locator("[role=gridcell]")).toHaveCount(6);
  await game.inPanel("My games", () => expect(game.listed("0 moves, largest tile 1024").first()).toBeVisible());
});

test("taking back one warning brings up the one before it @one-screen", async ({ game, page }) => {
  await game.open("?board=a987345623120011&seed=3");
  await game.menu("Coach");
  await page.locator("#coach-warnings").check();
  await game.pressSlowly(["ArrowDown", "ArrowLeft", "ArrowDown", "ArrowRight"]);
  await expect(game.notices).toContainText(/Move 3, .*2 more warnings/);
  for (let moves = 3; moves > 0; moves = await game.moves()) {
    await game.button("Take it back").click();
    await expect.poll(() => game.moves()).toBeLessThan(moves);
  }
  await game.expectBoard("a987345623120011");
  await expect(game.notices).toBeEmpty();
});

test("keys typed into the editor's grid give the board as typed, or an error @one-screen", async ({ game, page }) => {
  await game.open("?size=3");
  await game.press(["e"]);
  const type = async (keys) => {
    await game.button("Clear").click();
    await page.keyboard.type(keys);
  };
  await type("2 4 8\n1024,,16/0 0 256");
  await expect(game.field("Type or paste a board")).toHaveValue("2 4 8\n1024 0 16\n0 0 256");
  await expect(page.locator("#editor-error")).toBeEmpty();
  for (const [keys, error] of [
    ["2 1042", '"1042" is not a tile'],
    ["2 4/8 16 32", "Row 1 ends after 2 cells, but the board has 3 columns"],
  ]) {
    await type(keys);
    await game.button("Play on").click();
    await expect(page.locator("#editor-error")).toContainText(error);
    await expect(page.locator("#editor")).toBeVisible();
  }
});

/** Opens Follow along on a board, and gives ways to use it. */
async function follow(game, query) {
  const { page } = game;
  if (query) await game.open(query);
  await game.press(["e"]);
  await game.button("Follow along").click();
  const ready = () => expect(page.locator("#follower-board:not([aria-busy]) button").first()).toBeVisible();
  await ready();
  return {
    ready,
    free: page.locator("#follower-board [aria-disabled=false]"),
    step: page.locator("#follower-step"),
    direction: (name) => page.locator("#follower-moves").getByRole("button", { name }),
  };
}

test("Follow along shows the game after a warning has taken a move back", async ({ game, page }) => {
  await game.open("?board=a987345632120011");
  await game.inPanel("Settings", () => page.locator("#settings-warnings").check());
  const { free, step, direction } = await follow(game);
  const sheet = await page.locator("#follower-board").ariaSnapshot();
  await direction("Down").click();
  await free.first().click();
  await game.button("Take it back").click();
  await expect(step).toContainText("Move 1.");
  await expect.poll(() => page.locator("#follower-board").ariaSnapshot()).toBe(sheet);
});

test("in Follow along a stray tap changes nothing @phone", async ({ game, page }) => {
  const { ready, free, step, direction } = await follow(game, "?board=3210100000000000");
  await direction("Down").click();
  await direction("Left").click({ force: true });
  await expect(direction("Down")).toHaveAttribute("aria-pressed", "true");
  await direction("Right").click();
  await direction("Up").click({ force: true });
  await expect(direction("Right")).toHaveAttribute("aria-pressed", "true");

  // The second tap comes once the sheet is ready for the next move, which is when it did harm.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  // This cell is free again whichever move is advised next.
  const cell = page.locator("#follower-board button").nth(5);
  await cell.click();
  await expect(step).toContainText("Move 2.");
  await expect(cell).toHaveAttribute("aria-disabled", "false");
  await cell.click();
  await page.clock.resume();
  await game.settled();
  expect(await game.moves()).toBe(1);

  await game.button("Correct the board").click();
  await page.keyboard.press("Escape");
  await ready();
  await free.last().click();
  await expect(step).toContainText("Move 3.");
});

test("only a correction of the followed board keeps its score @one-screen", async ({ game, page }) => {
  const { free, step, direction } = await follow(game, "?board=5500000000000000");
  await direction("Left").click();
  await free.first().click();
  await expect(game.score).toHaveText("64");
  const setUp = async (board) => {
    await game.field("Type or paste a board").fill(board);
    await game.button("Follow along").click();
    await game.expectBoard(board);
    await expect(step).toContainText("Move 1.");
  };
  await game.button("Correct the board").click();
  await setUp("6200000000000000");
  await expect(game.score).toHaveText("64");
  await game.button("Close").click();
  await expect(page.locator("#follower")).toBeHidden();
  await game.press(["e"]);
  await setUp("0000000000001123");
  await expect(game.score).toHaveText("0");
});

test("following another app costs one tap a move, and spawns nothing itself @static @phone", async ({ game, page }) => {
  await game.open("?board=a987012300010000");
  await game.press(["e"]);
  await game.button("Follow along").click();
  let board = "a987012300010000";
  for (const [tile, isHeeded] of [
    [2, true],
    [4, true],
    [2, false],
  ]) {
    const { best, moves } = hintFor(board, "best");
    const move = moves.at(isHeeded ? 0 : -1);
    await expect(page.locator("#follower-board")).not.toHaveAttribute("aria-busy");
    await expect(page.locator("#follower-advice")).toHaveText(`Play ${best}`);
    if (!isHeeded)
      await page
        .locator("#follower")
        .getByRole("button", { name: capitalised(move.direction) })
        .click();
    if (tile === 4) await game.button("4").click();
    const cell = move.board.flat().lastIndexOf(0);
    await page.locator("#follower-board button").nth(cell).click();
    board = move.board
      .flat()
      .with(cell, tile)
      .map((value) => (value ? Math.log2(value) : 0).toString(36))
      .join("");
    await game.expectBoard(board);
  }
  await auditPanel(page);
  await page.reload();
  await expect(page.locator("#follower-step")).toContainText("Move 4.");
  await game.button("Take back").click();
  await expect(page.locator("#follower-step")).toContainText("Move 3.");
  // An installed app that the phone has ended starts again with no screen in its address.
  await game.open();
  await expect(page.locator("#follower-step")).toContainText("Move 3.");
  await game.button("Close").click();
  expect(await game.exportGame()).toMatch(/"seed":null.*\n. .. 2 ai\n. .. 4 ai\n$/);
});

test("a review opens with what the command line says, and leads to the analysis board @static @phone", async ({
  game,
  page,
}, info) => {
  const { text, moves, accuracy, mistakes, risky_moves, habits, turning_point } = reviewed(
    "--level novice --seed 2",
    info,
  );
  await game.open();
  await game.importGame(text);
  await page.locator("#veil-review").click();
  const [turn, card] = [mistakes.find(({ move }) => move === turning_point), page.locator("#turning-point li")];
  await expect(card).toContainText(`Move ${turn.move}, ${turn.label}`);
  await expect(card).toContainText(`${capitalised(turn.played)} drops the chance of ${turn.goal}`);
  await expect(card.locator("p")).toHaveText([turn.reason, turn.best_reason]);
  await expect(card.locator(".marked")).toHaveText(
    turn.tiles
      .map(([row, column]) => String(turn.board[row - 1][column - 1]))
      .sort((a, b) => turn.board.flat().indexOf(+a) - turn.board.flat().indexOf(+b)),
  );
  await expect(page.locator("#habits > li > strong")).toHaveText(habits.map(({ advice }) => advice));
  for (const part of [card, page.locator("#habits strong").first()]) await expect(part).toBeInViewport({ ratio: 1 });
  expect(Number.parseFloat(await page.locator("#accuracy").textContent())).toBeCloseTo(100 * accuracy, -0.01);
  await expect(page.locator("#mistakes li")).toHaveCount(Math.min(10, mistakes.length));
  await expect(page.locator("#graph-marks i").first()).toBeVisible();
  await page.locator("#habits summary").first().click();
  await expect(page.locator("#habits .findings li").first()).toContainText(`Move ${habits[0].examples[0]},`);
  await auditPanel(page);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await card.getByRole("button", { name: "Better line" }).click();
  await expect(card.locator(`.line-room .arrow.${turn.best}`)).toBeVisible();
  await expect(card.locator(".line-room .slide").first()).toBeAttached();

  await card.getByRole("button", { name: "Analyse" }).click();
  const place = page.locator("#analysis-place");
  await expect(place).toContainText(`Move ${turn.move},`);
  await expect(page.locator("#analysis-board > button")).toHaveText(
    turn.board.flat().map((tile) => String(tile || "")),
  );
  await expect(page.locator(`#analysis-board .played.${turn.played}, #analysis-board .best.${turn.best}`)).toHaveCount(
    2,
  );
  const first = Math.min(...[...mistakes, ...risky_moves].map(({ move }) => move));
  for (const [keys, expected] of [
    [["End", "ArrowLeft"], moves],
    [["Home"], 1],
    [["ArrowRight"], 2],
    [["Shift+ArrowRight"], first],
  ]) {
    await game.press(keys);
    await expect(place).toContainText(`Move ${expected},`);
  }
  await game.press(["Escape"]);
  await expect(card).toBeVisible();
});

test("the coach follows the level of recent games, until one is set @static @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.press(["t"]);
  await expect(page.locator("#hint-note")).toContainText("a casual player");
  await game.press(["r"]);
  while (!(await page.locator("#veil").isVisible())) {
    await game.press(Array(10).fill(["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]).flat());
    await game.settled();
  }
  await game.press(["v"]);
  await expect(page.locator("#review-about")).toContainText("a novice");
  await page.locator("#review-level").selectOption("strong");
  await expect(page.locator("#review-about")).toContainText("a strong player");
  await game.button("Close").click();
  await game.reload();
  await game.press(["r", "t"]);
  await expect(page.locator("#hint-note")).toContainText("a strong player");
  await game.menu("Coach");
  await page.locator("#coach-level").selectOption("");
  await expect(page.locator("#hint-note")).toContainText("a novice");
});

test("a long review shows results as they come, and can be cancelled and taken up again @one-screen", async ({
  game,
  page,
}) => {
  await game.open();
  await game.importGame(arenaGame("--depth 2 --seed 1 --max-moves 12000").text);
  await game.press(["v"]);
  const done = async () => Number.parseInt((await page.locator("#review-done").textContent()).replaceAll(",", ""));
  await expect(page.locator("#accuracy")).toContainText("%");
  await game.button("Cancel").click();
  await expect(game.button("Go on")).toBeVisible();
  const paused = await done();
  await page.waitForTimeout(400);
  expect([await done(), paused < 12_000]).toEqual([paused, true]);
  await game.button("Go on").click();
  await expect.poll(done).toBeGreaterThan(paused);
});

test("other programs' games are told by their content, and a cut one offers the part before @static", async ({
  game,
  page,
}) => {
  await game.open();
  // Two 2s at the top left; left, with a 2 beside the 4; and a third of another move.
  await game.importGame(Buffer.from("4x4-1_00000g¾0i0", "latin1"));
  await expect(game.notices).toContainText("was not imported: move 2: the replay is cut short");
  await game.button("Import the 1 move before it").click();
  await game.expectBoard("2100000000000000");

  const tile = (x, y, value) => ({ position: { x, y }, value });
  const cells = [
    [null, tile(0, 1, 4)],
    [tile(1, 0, 2), null],
  ];
  await paste(page, "```json\n" + JSON.stringify({ grid: { size: 2, cells }, score: 12 }) + "\n```");
  await game.expectBoard("0120");
  await expect(game.score).toHaveText("12");
  await game.menu("My games");
  await game.field("Paste a game").fill("replay_ $");
  await game.expectBoard("1100000000000000");
});

test("the command line's report stands alone @phone @one-hosting", async ({ page }, info) => {
  const { file, mistakes } = reviewed("--level novice --seed 2", info);
  const [report, requests] = [info.outputPath("report.html"), []];
  twenty48("review", file, "--html", report);
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(report).href);
  await expect(page.locator("h1")).toHaveText("Review of <b>game&.2048");
  const costliest = page.locator("ol:not(#turning-point) li").first();
  await expect(costliest).toContainText(mistakes[0].reason);
  await expect(costliest.locator(".board")).toHaveAttribute("data-best", mistakes[0].best);
  await expect(costliest.locator("i")).toHaveText(mistakes[0].board.flat().map((tile) => String(tile || "")));
  expect([requests.length, await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)]).toEqual([
    1, 0,
  ]);
});

test("the editor keeps its board when it is closed, and its text in view beside an error @one-screen", async ({
  game,
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await game.open("?size=3");
  await game.press(["e"]);
  const text = page.locator("#editor-text");
  await text.fill("2 2 4/0 0 0/0 0 3");
  await expect(page.locator("#editor-error")).toContainText("Row 3");
  for (const part of [text, page.locator("#editor-error")]) await expect(part).toBeInViewport({ ratio: 0.9 });
  await text.fill("2 2 4/0 0 0/0 0 512");
  await expect(page.locator("#editor-board")).toContainText("512");
  await page.keyboard.press("Escape");
  await game.press(["e"]);
  await expect(text).toBeVisible();
  await expect(text).toHaveValue("2 2 4\n0 0 0\n0 0 512");
});
