import { writeFileSync } from "node:fs";

import { twenty48 } from "./support/binary.js";
import { cycle, expect, test } from "./support/game.js";

const timesIn = (record) => [...record.matchAll(/ (\d+)ms/g)].map(([, time]) => Number(time));

const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Time passes only when the test says so. */
async function freeze(page) {
  await page.addInitScript(() => {
    window.frozenAt = 0;
    performance.now = () => window.frozenAt;
  });
  return (milliseconds) => page.evaluate((more) => (window.frozenAt += more), milliseconds);
}

test("a run's splits are right after a pause, a panel, a reload and an undo @served @static", async ({
  game,
  page,
}, info) => {
  const wait = await freeze(page);
  const play = async (count, each) => {
    for (let move = 0; move < count; move++) await wait(each).then(() => game.play(1));
  };
  await game.open("?seed=7");
  await game.inPanel("Settings", () => game.field("Show a timer").check());
  await play(5, 1000);
  await wait(300);
  await setHidden(page, true);
  await wait(60_000);
  await setHidden(page, false);
  await game.inPanel("Settings", () =>
    expect(page.locator("#settings"))
      .toBeVisible()
      .then(() => wait(60_000)),
  );
  await game.addressSettled();
  await play(1, 200);
  await wait(700);
  await game.reload();
  await play(2, 100);
  await wait(400);
  await game.press(["u"]);
  await game.settled();
  await play(1, 2000);
  await expect(page.getByRole("timer")).toHaveText("0:07.8");
  await play(37, 100);

  const record = await game.exportGame();
  const expected = [0, 1000, 1000, 1000, 1000, 500, 800, 2500, ...Array(37).fill(100)];
  expect(timesIn(record)).toEqual(expected);
  writeFileSync(info.outputPath("run.2048"), record);
  const { splits } = JSON.parse(twenty48("review", "--json", info.outputPath("run.2048")));
  for (const { move, milliseconds } of splits)
    expect(milliseconds).toBe(expected.slice(0, move).reduce((a, b) => a + b));
  const { tile, milliseconds } = splits.at(-1);
  const split = `${tile} at 0:${(milliseconds / 1000).toFixed(1).padStart(4, "0")}`;
  await expect(page.locator("#timer span")).toHaveText(split);
  expect(twenty48("review", info.outputPath("run.2048"))).toContain(split);
  await game.press(["v"]);
  await expect(page.locator("#times")).toContainText(split);
  await expect(page.locator("#times li").last()).toHaveText(/^Move 8.*0:02.5$/);
});

test("the best unaided time to each tile is kept, and a run is set against it", async ({ game, page, browser }) => {
  const wait = await freeze(page);
  const runTo32 = async (each) => {
    let moves = 0;
    for (; !(await game.board()).includes("5"); moves++) await wait(each).then(() => game.play(1));
    return moves - 1;
  };
  await game.open("?seed=7");
  await game.inPanel("Settings", () => game.field("Show a timer").check());
  const timed = await runTo32(200);
  const seconds = (each) => `0:${((timed * each) / 1000).toFixed(1).padStart(4, "0")}`;
  const again = () =>
    game
      .press(["r"])
      .then(() => game.settled())
      .then(() => game.open("?seed=7"));
  await again();
  await runTo32(300);
  await expect(page.locator("#timer span")).toHaveText(`32 at ${seconds(300)} (+${seconds(100)})`);
  await again();
  await game.press(["t"]);
  await expect(page.locator(".hint-arrow .arrow")).toBeVisible();
  await runTo32(100);

  const other = new game.constructor(await (await browser.newContext()).newPage(), game.url);
  await other.open();
  await other.restore(await game.backUp(), "Restored");
  await other.open("#/practice/progress");
  await expect(other.page.locator("#practice tr")).toHaveText([`32${seconds(200)}`]);
  await other.page.context().close();
});

test("times stay with their moves across chunks, with the AI's moves between", async ({ game, page }) => {
  await game.open("?seed=7&size=8&goal=8192");
  await game.play(3);
  await game.press(["n"]);
  await game.button("Help me").click();
  await expect.poll(() => game.moves()).toBe(4);
  await page.evaluate(
    (codes) => codes.forEach((code) => dispatchEvent(new KeyboardEvent("keydown", { code }))),
    cycle(1300),
  );
  await game.settled();
  expect(await game.moves()).toBeGreaterThan(1024);
  const before = await game.exportGame();
  await game.reload();
  expect(await game.exportGame()).toBe(before);
  expect(timesIn(before)).toHaveLength((await game.moves()) - 1);
  await expect(page.locator("#timer")).toBeHidden();
});
