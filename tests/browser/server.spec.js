import { serve } from "./support/binary.js";
import { ARROWS, expect, test } from "./support/game.js";
import { HOSTILE_SVG, pixels, RED_GIF, writeFolder } from "./support/pictures.js";

test("when the server stops the page says so, keeps the game, and goes on when it is back @one-hosting", async ({
  game,
}) => {
  let server = await serve();
  try {
    game.url = server.url;
    await game.open("?seed=7");
    await game.press(["p"]);
    await expect.poll(() => game.moves()).toBeGreaterThan(3);
    await server.stop();
    await expect(game.notices).toContainText("server is not answering");
    await game.settled();
    const moves = await game.moves();
    server = await serve({ port: server.port });
    await expect.poll(() => game.moves()).toBeGreaterThan(moves);
    await expect(game.notices.locator("p")).toHaveText(["The AI is playing."]);

    // Pausing cancels the AI's request, which must not leave the keys dead.
    await server.stop();
    await expect(game.notices).toContainText("server is not answering");
    await game.press(["p"]);
    const board = await game.settled();
    server = await serve({ port: server.port });
    await expect(game.notices).toBeEmpty();
    await game.press(ARROWS);
    expect(await game.settled()).not.toBe(board);
  } finally {
    await server.stop();
  }
});

test("--tiles shows a folder's pictures, and its SVG runs no script even when opened @one-hosting", async ({
  game,
  page,
}, info) => {
  const server = await serve({ args: ["--tiles", await writeFolder(info, { "2.svg": HOSTILE_SVG, "notes.txt": "" })] });
  try {
    game.url = server.url;
    await game.open("?board=1200000000000000");
    await expect.poll(() => pixels(page, 1, [[0.2, 0.2]])).toEqual(["blue"]);
    await game.choose("Tile for 2.svg", "64");
    await game.settled();
    await writeFolder(info, { "4.gif": RED_GIF });
    await game.reload();
    await game.menu("Settings");
    await expect(page.locator("#picture-list .face")).toHaveText(["4", "64"]);
    await page.goto(`${server.url}tiles/2.svg`);
    expect(await page.evaluate(() => [document.documentElement.tagName, window.ran])).toEqual(["svg", undefined]);
  } finally {
    await server.stop();
  }
});
