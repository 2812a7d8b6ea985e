import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, rmSync, truncateSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { expect, FULL_SPEED, test } from "./support/game.js";
import { PracticePage } from "./support/practice.js";
import { arenaGame } from "./support/records.js";
import { hostStatically } from "./support/static-host.js";

test.use({ serviceWorkers: "allow" });

const isCached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);

test("it can be installed, and works with its host gone @phone @static @one-hosting", async ({
  game,
  page,
  context,
}) => {
  const host = await hostStatically("site");
  game.url = host.url;
  await game.open("?seed=7");
  await isCached(page);
  const cdp = await context.newCDPSession(page);
  const manifest = await cdp.send("Page.getAppManifest");
  expect([manifest.errors, manifest.manifest.startUrl, manifest.manifest.display]).toEqual([
    [],
    host.url,
    "kStandalone",
  ]);
  const { installabilityErrors } = await cdp.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
  const board = await game.play(5);

  host.stop();
  await game.reload();
  await game.expectBoard(board);
  await game.open("?size=5");
  await game.choose("Theme", "Tortoise");
  await game.press(["n"]);
  await expect.poll(() => game.moves()).toBe(1);
  await game.inPanel("Settings", () => expect(page.locator("#machine")).toContainText("simd128"));
  const practice = new PracticePage(game);
  await practice.open("Puzzles", "Easy");
  await practice.press("Show the answer");
  await expect(practice.status).toContainText("The answer is");
  await practice.open("Endgames", "Play");
  await expect(practice.grid).toBeVisible();
  await game.open("index.html#/practice/learn");
  await expect(practice.button(/^The corner/)).toBeVisible();
  await page.goBack();
  await expect(page).toHaveURL(`${host.url}index.html#/practice`);
});

test("the network is fetched when first used, and then kept @static @one-hosting @one-screen", async ({
  game,
  page,
  context,
}) => {
  const host = await hostStatically("site");
  const fetched = [];
  context.on("request", (request) => request.url().endsWith(".safetensors") && fetched.push(request.url()));
  game.url = host.url;
  await game.open("?seed=7");
  await isCached(page);
  expect(fetched).toEqual([]);
  await game.press(["n"]);
  await expect(page.locator("#values-caption")).toContainText("mean points");
  expect(fetched).not.toEqual([]);

  host.stop();
  await game.reload();
  await game.press(["n"]);
  await expect(page.locator("#values-caption")).toContainText("mean points");
  await expect(page.locator("#player-note")).toBeEmpty();
});

test("a hint does not wait for the network @static @one-hosting @one-screen", async ({ game, page, context }) => {
  await context.route("**/*.safetensors", () => {});
  game.url = (await hostStatically("site")).url;
  await game.open("?seed=7");
  await game.press(["t"]);
  await expect(page.locator("#hint-summary")).toContainText("keeps the chance of 2048");
  await expect(page.locator("#advice")).not.toContainText("points");
});

for (const [fault, spoil] of [
  ["missing", rmSync],
  ["damaged", (file) => truncateSync(file, 5000)],
]) {
  test(`with the network ${fault}, expectimax stands in and says so @static @one-hosting @one-screen`, async ({
    game,
    page,
  }, info) => {
    const host = await hostStatically(info.outputPath("site"));
    cpSync("site", host.folder, { recursive: true });
    for (const name of readdirSync(host.folder)) if (name.endsWith(".safetensors")) spoil(path.join(host.folder, name));
    game.url = host.url;
    await game.open("?seed=7");
    await game.press(["n"]);
    await expect(page.locator("#player-note")).toContainText("Expectimax is standing in");
    expect(await game.moves()).toBe(1);

    host.folder = "site";
    await game.reload();
    await game.press(["n"]);
    await expect(page.locator("#values-caption")).toContainText("mean points");
    host.stop();
  });
}

test("a new release replaces the cached one whole, or not at all, and keeps the games @static @one-hosting @one-screen", async ({
  game,
  page,
}, info) => {
  const release = (name, change) => {
    const folder = info.outputPath(name);
    execFileSync("cp", ["-R", "web", `${folder}-source`]);
    appendFileSync(`${folder}-source/css/page.css`, `h1 { order: ${change} }`);
    execFileSync("scripts/pack-site.sh", [`${folder}-source`, folder]);
    return folder;
  };
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      while (installing && !["redundant", "activated"].includes(installing.state))
        await new Promise((resolve) => (installing.onstatechange = resolve));
    });
  const host = await hostStatically("site");
  game.url = host.url;
  await game.open("?seed=7");
  await isCached(page);
  const board = await game.play(5);

  host.folder = release("half-uploaded", 1);
  rmSync(
    path.join(
      host.folder,
      readdirSync(host.folder).find((name) => name.startsWith("app-")),
      "js/main.js",
    ),
  );
  await update();
  await game.reload();
  await expect(page.locator("h1")).toHaveCSS("order", "0");

  host.folder = release("whole", 2);
  await update();
  await expect(game.notices).toContainText("A new version is ready");
  host.stop();
  await game.press(["n"]);
  await game.button("Help me").click();
  await expect(game.notices).toContainText("could not be loaded: reload");
  await game.press(["u", "y"]);
  await game.settled();
  await game.button("Reload").click();
  await expect(page.locator("h1")).toHaveCSS("order", "2");
  await game.expectBoard(board);
  expect((await page.evaluate(() => caches.keys())).filter((name) => name.includes("app-"))).toHaveLength(1);
});

test("a stored table that is damaged is named and made again @static @one-hosting @one-screen", async ({
  game,
  page,
}) => {
  const spoil = () =>
    page.evaluate(async () => {
      const cache = await caches.open((await caches.keys()).find((name) => name.startsWith("twenty48-tables")));
      const [request] = await cache.keys();
      const bytes = request && new Uint8Array(await (await cache.match(request)).arrayBuffer());
      if (bytes) await cache.put(request, new Response(bytes.fill(7, 50_000, 50_010)));
      return Boolean(bytes);
    });
  await game.open("?size=2x3&seed=7");
  await game.press(["n"]);
  await expect(page.locator("#values-caption")).toContainText("exact");
  await expect.poll(spoil).toBe(true);
  await game.reload();
  await game.press(["n"]);
  await expect(game.notices).toContainText("The stored table for 2x3 was damaged");
  await expect(page.locator("#values-caption")).toContainText("exact");
});

/** Runs in the page. Every decision then seems slow enough to share, and sharing seems to pay. */
function watchThreeSlowWorkers() {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
  let delay = 0;
  const now = performance.now.bind(performance);
  performance.now = () => now() + delay;
  const assistedMoves = new Set();
  [window.assistants, window.movesFromEarlierReplies] = [new Set(), 0];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    const { assist, play } = typeof message.request === "string" ? JSON.parse(message.request) : {};
    if (assist) {
      window.assistants.add(this);
      assistedMoves.add(assist.think.position.state.moves);
    }
    if (play?.parts?.length && !assistedMoves.has(play.think.position.state.moves)) window.movesFromEarlierReplies++;
    if (play) delay += play.parts ? 12 : 10_000;
    postMessage.call(this, message);
  };
}

async function stepAiTo(game, last) {
  for (let move = (await game.moves()) + 1; move <= last; move++) {
    await game.press(["n"]);
    await expect.poll(() => game.moves()).toBe(move);
  }
}

for (const [size, simulations] of [
  [4, 10000],
  [5, 100],
]) {
  test(`workers that share Monte Carlo's decisions on ${size}x${size} play the native game @static @one-hosting @one-screen`, async ({
    game,
    page,
  }) => {
    await page.addInitScript(watchThreeSlowWorkers);
    game.url = (await hostStatically("site")).url;
    await game.open(`?seed=7&size=${size}`);
    await game.setAi({ player: "monte-carlo" });
    await stepAiTo(game, 12);
    expect(await page.evaluate(() => window.assistants.size)).toBe(3);
    await game.setAi({ speed: FULL_SPEED, pauseAt: "64" });
    await game.press(["p"]);
    await expect(game.notices).toContainText("paused at 64");
    expect(await page.evaluate(() => window.movesFromEarlierReplies)).toBeGreaterThan(0);
    const moves = await game.moves();
    const native = arenaGame(`--ai monte-carlo --size ${size} --simulations ${simulations} --seed 7 --stop-at 64`);
    expect(native.moves).toBe(moves);
    const ours = await game.settled();
    await game.importGame(native.text);
    expect(await game.settled()).toBe(ours);
  });
}

for (const locale of ["en", "es", "zh-CN"]) {
  test.describe(() => {
    test.use({ locale });
    test(`in ${locale}, the page's files before the first move keep to their budget @static @one-hosting @one-screen`, async ({
      game,
      page,
    }) => {
      const responses = [];
      page.on("response", (response) => response.url().startsWith("http") && responses.push(response));
      await game.open();
      await game.settled();
      const isEngine = (response) => response.url().endsWith(".wasm");
      expect(responses.filter(isEngine).map((response) => response.url().split("/").pop())).toEqual(["engine.wasm"]);
      // The engine's size depends on the compiler.
      const bodies = await Promise.all(responses.filter((response) => !isEngine(response)).map((each) => each.body()));
      expect(bodies.reduce((sum, body) => sum + gzipSync(body).length, 0)).toBeLessThan(182_300);
    });
  });
}
