// At the level that a new player starts with, the page says of large boards what the command line says at best.

import { writeFileSync } from "node:fs";

import { twenty48 } from "./support/binary.js";
import { expect, test } from "./support/game.js";
import { arenaGame } from "./support/records.js";

const WITH_131072 = "hdc4ba9300220000";
const hintFor = (board) => JSON.parse(twenty48("hint", "--json", board));

test("the level rises with the board, and a wrecking move is warned of @one-screen", async ({ game, page }) => {
  for (const board of ["edcb789a21000010", "dca8456721000010", "ca86345721000010"]) {
    await game.open(`?board=${board}`);
    await game.menu("Coach");
    await page.locator("#coach-warnings").check();
    await game.press(["t"]);
    const moves = page.locator("#advice li");
    await expect(moves.first()).toContainText(/Best([2-9]\.\d|[1-9]\d)% chance of \d+/);
    await expect(moves.last()).toContainText(/^[\d]*Down(Blunder|Mistake|Breaks the formation)/);
    await expect(page.locator("#hint-note")).toContainText(board[0] === "c" ? "a strong player" : "our best AI");
    await game.press(["ArrowDown"]);
    await expect(game.notices).toContainText(/Move 1, \w+: Down (drops|breaks)/);
  }
  await game.press(["v"]);
  const tile = page.locator("#turning-point .face").first();
  expect((await tile.locator("span").boundingBox()).width).toBeLessThan((await tile.boundingBox()).width - 2);
});

test("a board with no judge gets the facts, and the table that would settle it @one-screen", async ({ game, page }) => {
  await game.open(`?board=${WITH_131072}`);
  await game.press(["t"]);
  await expect(page.locator(`.hint-arrow .${hintFor(WITH_131072).best}`)).toBeVisible();
  await expect(page.locator("#hint-summary")).toContainText("down breaks the formation");
  await expect(page.locator("#advice")).not.toContainText(/chance|Good too|Mistake|Blunder/);
  await expect(page.locator("#hint-note")).toContainText(/has not been checked.*--goal 512/);
});

test("Follow along states the chance of somebody who follows it @one-screen", async ({ game, page }) => {
  const board = "a987012300010000";
  const { goal, moves } = hintFor(board);
  await game.open(`?board=${board}`);
  await game.press(["e"]);
  await game.button("Follow along").click();
  await expect(page.locator("#follower")).toContainText(
    `Chance of ${goal} if you follow the advice: ${Math.round(100 * moves[0].chance)}%`,
  );
});

test("a slip is a slip on the analysis board too @one-screen", async ({ game, page }, info) => {
  const [file, { text }] = [info.outputPath("game.2048"), arenaGame("--ai random --seed 11")];
  writeFileSync(file, text);
  const { slips, turning_point } = JSON.parse(twenty48("review", "--json", file));
  const slip = slips.find(({ move }) => move === turning_point);
  await game.open();
  await game.importGame(text);
  await game.press(["v"]);
  const card = page.locator("#turning-point li");
  await expect(card).toContainText(`Move ${slip.move}, slip`);
  await card.getByRole("button", { name: "Analyse" }).click();
  await expect(page.locator("#analysis")).toContainText(new RegExp(`A slip\\. ${slip.played} cost only a little`, "i"));
});
