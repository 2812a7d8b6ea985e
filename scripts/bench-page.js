// The page's figures in docs/performance.md. It needs the release binary and the static site, and a quiet machine.
//
//     cargo build --release && scripts/build-site.sh && node scripts/bench-page.js

import { execSync } from "node:child_process";
import { gzipSync } from "node:zlib";

import { chromium, expect } from "@playwright/test";

import { serve, twenty48 } from "../tests/browser/support/binary.js";
import { launchOptions, SCREENS } from "../tests/browser/support/chromium.js";
import { cycle, FULL_SPEED, GamePage } from "../tests/browser/support/game.js";
import { BACKUP_WITH_PRACTICE } from "../tests/browser/support/practice.js";
import { arenaGame } from "../tests/browser/support/records.js";
import { hostStatically } from "../tests/browser/support/static-host.js";
import { storage } from "../tests/browser/support/storage.js";

/** @param {number[]} values */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** @param {GamePage} game @param {number} moves */
async function openLongGame(game, moves) {
  await game.open();
  await game.importGame(arenaGame(`--ai random --size 8 --max-moves ${moves}`).text);
  await expect.poll(() => game.moves(), { timeout: 60_000 }).toBe(moves);
  await game.page.waitForTimeout(1000);
}

/** @param {GamePage} game */
async function keyLatency(game) {
  await game.open("?seed=1&size=5");
  const samples = await game.page.evaluateHandle(() => {
    const samples = [];
    let [frame, pressed] = [0, null];
    const count = () => [frame++, requestAnimationFrame(count)];
    count();
    addEventListener("keydown", ({ timeStamp }) => (pressed = { frame, timeStamp }), true);
    const record = () => samples.push({ frames: frame - pressed.frame, ms: performance.now() - pressed.timeStamp });
    new MutationObserver(record).observe(document.querySelector(".tiles"), { childList: true });
    return samples;
  });
  await game.press(cycle(100), 57);
  const all = await samples.jsonValue();
  const prompt = all.filter(({ frames }) => frames <= 1).length;
  return `${prompt} of ${all.length} in the next frame, median ${median(all.map(({ ms }) => ms)).toFixed(1)} ms`;
}

/** @param {string} player @param {number} size @returns {(game: GamePage) => Promise<string>} */
const fullSpeed = (player, size) => async (game) => {
  await game.open(`?seed=1&size=${size}`);
  await game.setAi({ player, speed: FULL_SPEED });
  await game.press(["n"]);
  await game.settled();
  const { moves, seconds, longTasks } = await game.page.evaluate(async () => {
    const longTasks = [];
    new PerformanceObserver((list) => longTasks.push(...list.getEntries())).observe({ type: "longtask" });
    const [started, button] = [performance.now(), document.querySelector("#play")];
    button.click();
    do await new Promise(requestAnimationFrame);
    while (performance.now() - started < 4000 && button.textContent === "Pause");
    const moves = Number.parseInt(document.querySelector("#progress").textContent.replaceAll(",", "")) - 1;
    const seconds = (performance.now() - started) / 1000;
    if (button.textContent === "Pause") button.click();
    await new Promise((resolve) => setTimeout(resolve, 300));
    return { moves, seconds, longTasks: longTasks.map(({ duration }) => duration) };
  });
  const options = `--json --games 1 --seed 1 --threads 1 --ai ${player} --size ${size} --max-moves ${moves}`;
  const arena = JSON.parse(twenty48("arena", ...options.split(" ")));
  const share = (moves / seconds / (1000 / arena.mean_ms_per_move)).toFixed(2);
  return `${Math.round(moves / seconds)} moves/s, ${share} of arena's rate; tasks over 50 ms: [${longTasks}]`;
};

/**
 * The time from a key until its save is complete, and the main thread's time for the move with its animation.
 * Two pages take turns, so that both meet the same noise.
 * @param {GamePage} game
 */
async function moveCost(game) {
  const other = new GamePage(await browser.newPage(SCREENS.desktop), game.url);
  await openLongGame(game, 100);
  await openLongGame(other, 50_000);
  const timeMove = async (code) => {
    // Every key comes just after a frame, or the time would depend on whether one falls in between.
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    const { transaction } = IDBDatabase.prototype;
    const saved = new Promise((resolve) => {
      IDBDatabase.prototype.transaction = function (...args) {
        const opened = transaction.apply(this, args);
        if (opened.mode === "readwrite") opened.addEventListener("complete", resolve);
        return opened;
      };
      setTimeout(resolve, 500);
    });
    const started = performance.now();
    dispatchEvent(new KeyboardEvent("keydown", { code }));
    await saved;
    IDBDatabase.prototype.transaction = transaction;
    return performance.now() - started;
  };
  const sides = [];
  for (const { page } of [game, other]) {
    const cdp = await page.context().newCDPSession(page);
    await cdp.send("Performance.enable");
    const busy = async () =>
      (await cdp.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
    sides.push({ page, busy, saved: [], thread: [] });
  }
  for (const code of cycle(24)) {
    for (const { page, busy, saved, thread } of sides) {
      const before = await busy();
      saved.push(await page.evaluate(timeMove, code));
      await page.waitForTimeout(700);
      thread.push(1000 * ((await busy()) - before));
    }
  }
  await other.page.close();
  const compare = (measure) => {
    const [early, late] = sides.map((side) => median(side[measure]));
    return `${measure} ${late.toFixed(1)} ms against ${early.toFixed(1)} ms (${(late / early).toFixed(2)}×)`;
  };
  return `${compare("saved")}, ${compare("thread")}`;
}

/** @param {GamePage} game */
async function reload(game) {
  await openLongGame(game, 1_000_000);
  await game.page.reload();
  const ms = await game.page.waitForFunction(() => !document.body.classList.contains("loading") && performance.now());
  expect(await game.moves()).toBe(1_000_000);
  return `${Math.round(await ms.jsonValue())} ms`;
}

/** @param {GamePage} game */
async function progress(game) {
  const [{ summary }] = JSON.parse(BACKUP_WITH_PRACTICE).games;
  const [[, , review]] = JSON.parse(BACKUP_WITH_PRACTICE).practice.filter(([kind]) => kind === "review");
  const games = Array.from({ length: 1000 }, (_, id) => ({
    ...summary,
    id: `${id}`,
    state: { ...summary.state, score: 4 * id },
  }));
  const keys = games.map(({ setup, state }) => `4x4 ${setup.spawn} 2048 ${setup.seed} ${state.moves} ${state.score}`);
  await game.open();
  await storage(game.page, {
    games: games.map((game) => [game.id, game]),
    practice: keys.map((key) => [
      ["review", key],
      ["review", key, review],
    ]),
  });
  await game.menu("Practice");
  const milliseconds = await game.page.getByRole("button", { name: /^Progress/ }).evaluate(async (button) => {
    const started = performance.now();
    button.click();
    while (!document.querySelector(".habits")) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - started;
  });
  return `${milliseconds.toFixed(0)} ms`;
}

/** @param {GamePage} game */
async function download(game) {
  const bodies = [];
  const keep = (response) => response.url().startsWith("http") && bodies.push(response.body());
  game.page.on("response", keep);
  await game.open();
  game.page.off("response", keep);
  const bytes = (await Promise.all(bodies)).reduce((sum, body) => sum + gzipSync(body).length, 0);
  return `${(bytes / 1000).toFixed(0)} KB with gzip, in ${bodies.length} files`;
}

/** From choosing a phone's screenshot to the arrow, once the engines are loaded. @param {GamePage} game */
async function solving(game) {
  await game.page.setViewportSize(SCREENS.phone.viewport);
  const phone = await game.page
    .context()
    .browser()
    ?.newPage({ ...SCREENS.phone, viewport: { width: 390, height: 844 }, deviceScaleFactor: 3 });
  if (!phone) throw new Error("the browser has closed");
  await game.open("#/solve");
  const times = [];
  for (const board of [
    "1120000003000001",
    "9876335847696547",
    "b987345621000010",
    "a987345632120011",
    "edc9587a32410100",
    "a986241313524221",
  ]) {
    await new GamePage(phone, game.url).open(`?board=${board}`);
    await phone.waitForTimeout(1000);
    const buffer = await phone.screenshot();
    await game.button("Clear").click();
    const started = performance.now();
    await game.page.locator("#editor [type=file]").setInputFiles({ name: "board.png", mimeType: "image/png", buffer });
    await game.page.waitForFunction(() => document.querySelector("#editor-board .arrow"));
    times.push(Math.round(performance.now() - started));
  }
  await phone.close();
  return `${times.join(", ")} ms`;
}

/** @param {GamePage} game */
async function rollouts(game) {
  await game.open();
  const rate = await game.page.evaluate(async () => {
    const engine = await import(new URL("engine/engine.js", document.querySelector("script[type=module]").src));
    const [thinker, { signal }] = [
      // Without a budget, it is never shared among workers.
      { player: { name: "monte-carlo", needs: "nothing" }, settings: [["simulations", 10_000]] },
      new AbortController(),
    ];
    const limits = { maxMoves: 1, milliseconds: 0, stopAtRank: null, afterUndo: false };
    // The same 600 moves as the native benchmark's.
    const { position } = await engine.start({ seed: "0" });
    let simulated = 0;
    const started = performance.now();
    while (position.state.moves < 600) {
      const { advance, thought } = await engine.play(position, thinker, limits, signal);
      [position.state, simulated] = [advance.state, simulated + thought.simulatedMoves];
    }
    return (1000 * simulated) / (performance.now() - started);
  });
  const baseline = Number(execSync("cargo bench -q -p twenty48-arena --bench rollouts -- --baseline"));
  return `${(rate / 1e6).toFixed(0)} million moves/s, ${(rate / baseline).toFixed(1)}× the native scalar baseline`;
}

const SHARED = {
  "key to frame": keyLatency,
  "network at full speed": fullSpeed("network", 4),
  "expectimax at full speed": fullSpeed("expectimax", 4),
  "monte-carlo at full speed": fullSpeed("monte-carlo", 4),
  "weighted at full speed, 5x5": fullSpeed("weighted", 5),
  "random at full speed, 8x8": fullSpeed("random", 8),
  "move 50,000 against move 100": moveCost,
  "reload of a million moves": reload,
  "progress over 1,000 games": progress,
};

const browser = await chromium.launch(launchOptions);
for (const [name, site, measures] of [
  ["served", await serve(), SHARED],
  [
    "static",
    await hostStatically("site"),
    { ...SHARED, "fetched until playable": download, "screenshot to arrow": solving, rollouts },
  ],
]) {
  for (const [title, measure] of Object.entries(measures)) {
    if (!`${name} ${title}`.match(process.argv[2] ?? "")) continue;
    const context = await browser.newContext(SCREENS.desktop);
    console.log(`${name}  ${title.padEnd(30)} ${await measure(new GamePage(await context.newPage(), site.url))}`);
    await context.close();
  }
  await site.stop();
}
await browser.close();
