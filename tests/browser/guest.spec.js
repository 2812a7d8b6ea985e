// The user's own AI in the page. Python's package must be installed, as scripts/test.sh does.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { serve } from "./support/binary.js";
import { expect, test } from "./support/game.js";

const PYTHON = `
import twenty48

def roomy(board):
    if board.max_tile == 16:
        raise ValueError("<b>too</b> large")
    room = {}
    for move in board.legal_moves():
        room[move] = len(board.slide(move)[0].empty_cells())
    return room

twenty48.watch(roomy, open_browser=False)
`;

/** It slides towards any gap until it has made a 16, and then always left. */
const JAVASCRIPT = `
require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const rows = line.split("/").map((row) => row.split(" ").map(Number));
  const steps = { left: [0, -1], down: [1, 0], right: [0, 1], up: [-1, 0] };
  const canSlide = ([down, across]) =>
    rows.some((row, y) => row.some((tile, x) => tile && [0, tile].includes(rows[y + down]?.[x + across])));
  console.log(line.includes("16") ? "left" : Object.keys(steps).find((name) => canSlide(steps[name])));
});
`;

async function watching(script, game, check) {
  const python = spawn("target/python/bin/python", ["-c", script], { stdio: ["ignore", "pipe", "ignore"] });
  try {
    const [line] = await once(createInterface(python.stdout), "line");
    game.url = line.match(/http\S+/)[0];
    await game.open("?seed=7");
    await check();
  } finally {
    python.kill();
  }
}

test("a Python function is seen playing, with its values, the coach's opinion and its exception @one-hosting @one-screen", async ({
  game,
  page,
}, info) => {
  await watching(PYTHON, game, async () => {
    await expect(game.notices).toContainText("Your AI is ready: roomy");
    await game.press(["n"]);
    await expect(page.locator("#values .best")).toHaveText(/^[A-Z][a-z]+1\d\d+%$/);
    await expect(page.locator("#opinion")).toContainText(/coach .* the chance of 2048/);
    await page.screenshot({ path: info.outputPath("guest.png") });

    await game.press(["p"]);
    await expect(game.notices).toContainText(
      "your AI raised ValueError: <b>too</b> large (in roomy, <string>, line 6)",
    );
    await expect(page.locator("#play")).toHaveText("Start the AI");
    // The board is in ranks.
    expect(await game.settled()).toContain("4");
  });
});

test("a slow function is waited for when play is paused and resumed @one-hosting @one-screen", async ({ game }) => {
  const script =
    "import time, twenty48; twenty48.watch(lambda b: time.sleep(1) or b.legal_moves()[0], open_browser=False)";
  await watching(script, game, async () => {
    await game.press(["p", "p", "p"], 300);
    await expect.poll(() => game.moves()).toBeGreaterThan(1);
    await expect(game.notices.locator("p")).toHaveText(["The AI is playing."]);
  });
});

test("a program in another language, started under an open tab, is seen playing, until its illegal move @one-hosting @one-screen", async ({
  game,
  page,
}, info) => {
  writeFileSync(info.outputPath("bot.cjs"), JAVASCRIPT);
  let server = await serve();
  try {
    game.url = server.url;
    await game.open("?seed=7");
    await server.stop();
    await game.press(["t"]);
    await expect(game.notices).not.toBeEmpty();
    server = await serve({ port: server.port, args: ["--engine", `node '${info.outputPath("bot.cjs")}'`] });
    await expect(page.locator("#player")).toHaveValue("guest");
    await game.button("Watch it").click();
    await expect(page.locator("#values .best")).toContainText("chosen");
    await expect(game.notices).toContainText("your AI chose left, which moves nothing", { timeout: 30_000 });
    await expect(page.locator("#play")).toHaveText("Start the AI");
    expect(await game.moves()).toBeGreaterThan(5);
  } finally {
    await server.stop();
  }
});
