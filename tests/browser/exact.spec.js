import { writeFileSync } from "node:fs";

import { twenty48 } from "./support/binary.js";
import { expect, test } from "./support/game.js";
import { arenaGame } from "./support/records.js";

const SMALL = "32 16 4/2 0 0";
const SMALL_LINK = "?size=2x3&board=542100";
/** Just too slow to be solved on first use. */
const SLOW_LINK = "?size=2x4&spawn=2:70,4:20,8:10&seed=1";

const storedTables = (page) =>
  page.evaluate(async () => {
    const name = (await caches.keys()).find((name) => name.startsWith("twenty48-tables"));
    return name ? (await (await caches.open(name)).keys()).length : 0;
  });

test("a small board's hints, moves and review are exact @static", async ({ game, page }, info) => {
  const { value } = JSON.parse(twenty48("solve", "--json", "--board", SMALL));
  await game.open(SMALL_LINK);
  await game.press(["t"]);
  await expect(page.locator("#advice li").first()).toContainText(`${value.toFixed(1)} points to come (exact)`);
  await game.press(["n"]);
  await expect(page.locator("#values-caption")).toContainText("exact points to come");
  await expect(page.locator("#player")).toHaveValue("exact");

  const [file, { text }] = [info.outputPath("game.2048"), arenaGame("--ai random --size 2x3 --seed 4")];
  writeFileSync(file, text);
  const [worst] = JSON.parse(twenty48("review", "--json", file)).mistakes;
  await game.importGame(text);
  await game.press(["v"]);
  await expect(page.locator("#mistakes li").first()).toContainText(
    `drops the exact points to come to ${worst.value_played.toFixed(1)}; ${worst.best} keeps them at ${worst.value_best.toFixed(1)}.`,
  );
});

test("a slow table is offered, can be cancelled, and is then kept @static", async ({ game, page, hosting }) => {
  await game.open(SLOW_LINK);
  await game.press(["n"]);
  await expect(page.locator("#player-note")).toHaveText("2×4 is not solved yet, so another AI is standing in.");
  await expect(game.notices).toContainText(/solve 2×4: about \d+ seconds and \d+ MB/);
  await game.button("Solve").click();
  await game.button("Cancel").click();
  await expect(game.notices).toContainText("The solver has stopped");

  await game.press(["t"]);
  await expect(page.locator("#hint-note")).toContainText("standing in");

  await game.clickAi("Solve this board");
  await expect(game.notices.getByRole("progressbar", { name: "Solving 2×4" })).toBeVisible();
  await expect(game.notices).toContainText("2×4 is solved", { timeout: 60_000 });
  await expect(page.locator("#hint-summary")).toContainText("keeps the exact points to come");
  if (hosting === "static") await expect.poll(() => storedTables(page)).toBe(1);
  await game.reload();
  await game.press(["n"]);
  await expect(page.locator("#values-caption")).toContainText("exact points to come");
  await expect(page.locator("#solve")).toBeHidden();
});

test("the coach gives an endgame's exact chances @one-hosting", async ({ game, page }) => {
  await game.open("?board=gfed9abc10000021");
  await game.inPanel("Settings", () => page.locator("#settings-level").selectOption("best"));
  await game.press(["t"]);
  await expect(page.locator("#advice li").first()).toContainText("12.50% chance of 256 (exact)");
  await expect(page.locator("#advice li").last()).toContainText("Breaks the formation");
});

test("the browser's tables make room before they are stored, and leave some for the games @static @one-hosting @one-screen", async ({
  game,
  page,
}) => {
  await game.open();
  const keep = (quota, ...sizes) =>
    page.evaluate(
      async ([quota, sizes]) => {
        const tables = await import(new URL("engine/tables.js", document.querySelector("script[type=module]").src));
        navigator.storage.estimate = async () => ({ quota: quota * 1e6, usage: 0 });
        for (const size of sizes) await tables.keepTableFile(`3x3 ${size}`, new Blob([new Uint8Array(size * 1e6)]));
        const name = (await caches.keys()).find((name) => name.startsWith("twenty48-tables"));
        return (await (await caches.open(name)).keys()).map(({ url }) => Number(url.split("%20")[1]));
      },
      [quota, sizes],
    );
  expect(await keep(125, 31, 32, 33)).toEqual([32, 33]);
  expect(await keep(70, 21)).toEqual([32, 33]);
  await expect(game.notices).toContainText("The browser has no room for the table for 3x3");
  const tiny = Array.from({ length: 20 }, (_, index) => (index + 1) / 64);
  expect(await keep(1000, ...tiny)).toEqual(tiny.slice(-16));
});
