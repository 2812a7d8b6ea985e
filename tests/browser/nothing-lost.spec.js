import { readFileSync } from "node:fs";

import { expect, FULL_SPEED, GamePage, test } from "./support/game.js";
import { arenaGame } from "./support/records.js";
import { pixels } from "./support/pictures.js";
import { PracticePage } from "./support/practice.js";
import { storage } from "./support/storage.js";

const FROZEN_RECORD = readFileSync("crates/game/tests/data/record-v1.2048", "utf8");

test("undo never re-rolls a tile, works after losing, and is recorded", async ({ game, page }) => {
  await game.open("?board=1212212112132144");
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#verdict")).toHaveText("Game over!");
  const lost = await game.board();
  await game.button("Take back").click();
  await game.expectBoard("1212212112132144");
  await expect(game.score).toHaveText("0");
  await expect(page.locator("#veil")).toBeHidden();
  for (let round = 0; round < 20; round++) {
    await game.press(["u", "ArrowLeft"]);
    await game.expectBoard(lost);
  }
  expect(await game.exportGame()).toMatch(/"help":\["undo"\]}\nL d4 [24] \d+ms undo\n$/);
});

test("undo and redo go all the way, across a reload, and a line left behind is kept @static @one-screen", async ({
  game,
  page,
}) => {
  const { text, score } = arenaGame("--ai weighted --seed 7 --size 5 --max-moves 1100");
  const repeat = (key, count) =>
    page.evaluate(
      ([key, count]) => Array.from({ length: count }, () => dispatchEvent(new KeyboardEvent("keydown", { key }))),
      [key, count],
    );
  await game.open("?seed=7&size=5");
  const opening = await game.board();
  await game.importGame(text);
  await expect(game.score).toHaveText(String(score));
  await repeat("u", 1101);
  await expect.poll(() => game.moves(), { timeout: 60_000 }).toBe(0);
  await game.reload();
  await game.expectBoard(opening);
  await repeat("y", 30);
  await expect.poll(() => game.moves()).toBe(30);
  await game.play(1);
  await expect(game.page.locator("#redo")).toBeDisabled();
  await expect(game.notices).toContainText("1,070 moves that you took back");
  await game.reload();
  expect((await game.exportGame()).split("\n").slice(1, 31)).toEqual(text.split("\n").slice(1, 31));
  await game.inPanel("My games", () => expect(game.listed("1,100 moves")).toHaveCount(1));
});

test("New Game, new rules and a link each move the old game to My games @phone", async ({ game, page }) => {
  await game.open("?seed=7");
  const first = await game.play(50);
  await game.button("New Game").click();
  await game.button("Go back").click();
  await game.expectBoard(first);
  await game.inPanel("Settings", async () => {
    await game.field("Rows").selectOption("5");
    await game.button("New game of this size").click();
    await expect(page.locator("#settings")).toBeHidden();
  });
  await game.expectBoard(/^.{20}$/);
  await game.play(5);
  await game.open("?seed=9&size=3");

  await game.menu("My games");
  await expect(game.listed("")).toHaveCount(3);
  await expect(page.locator("#statistics tr", { hasText: "Moves" })).toHaveText("Moves550");
  await game.listed("5×4").getByRole("button", { name: "Delete" }).dblclick();
  await game.button("Delete for good?").click();
  await expect(game.listed("")).toHaveCount(2);
  expect(
    (await game.download(game.listed("50 moves").getByRole("button", { name: "Export" }))).split("\n"),
  ).toHaveLength(52);
  await game.button("Resume").click();
  await game.expectBoard(first);
});

test("a game survives a crash @one-screen", async ({ game, page, context }) => {
  await game.open("?seed=7");
  const board = await game.play(20);
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
  const reopened = new GamePage(await context.newPage(), game.url);
  await reopened.open();
  await reopened.expectBoard(board);
});

test("a second tab loses neither the longer game nor the best score @one-screen", async ({ game, context }) => {
  await game.open("?seed=7");
  await game.play(1);
  const second = new GamePage(await context.newPage(), game.url);
  await second.open();
  const longer = await game.play(20);
  const best = await game.score.textContent();
  await second.play(1);
  await expect(second.notices).toContainText("Both versions are in My games");
  await second.reload();
  await expect(second.page.locator("#best")).toHaveText(best);
  await second.inPanel("My games", () => second.listed("21 moves").getByRole("button", { name: "Resume" }).click());
  await second.expectBoard(longer);

  const latest = await second.play(2);
  await game.page.evaluate(() => dispatchEvent(new Event("focus")));
  await game.expectBoard(latest);
});

for (const [cause, sabotage] of Object.entries({
  full: () => {
    IDBObjectStore.prototype.put = Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  blocked: () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  },
})) {
  test(`storage that is ${cause} leaves a playable game, and says so once @static`, async ({ game, page }) => {
    await page.addInitScript(sabotage);
    await game.open("?seed=7");
    await expect(game.notices).toContainText(`storage is ${cause}`);
    await game.button("Dismiss").click();
    const board = await game.play(5);
    await game.choose("Theme", "Dracula");
    await game.press(["r"]);
    await game.inPanel("My games", () => game.button("Resume").click());
    await game.expectBoard(board);
    await expect(game.notices).toBeEmpty();
    expect((await game.exportGame()).split("\n")).toHaveLength(7);
  });
}

/** As WebKit does when it has lost its storage process: every request fails, or none is answered, until a reload. */
for (const [name, cutOff] of Object.entries({
  fails: () => {
    IDBDatabase.prototype.transaction = IDBFactory.prototype.open = () => {
      throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
    };
  },
  hangs: () => {
    const silent = () => ({});
    IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: silent, getAll: silent }) });
  },
})) {
  test(`moves made while storage ${name} are there for the next page @one-screen`, async ({ game, page }) => {
    await page.clock.install();
    await game.open("?seed=7");
    await game.play(5);
    await page.evaluate(cutOff);
    const board = await game.play(15);
    await expect.poll(() => page.evaluate(() => Object.values(localStorage).join())).toContain('"moves":20');
    // This tab gets no chance to say goodbye.
    const reopened = await game.openTab();
    await reopened.expectBoard(board);
    await reopened.inPanel("My games", () => expect(reopened.listed("")).toHaveCount(1));
    const later = await game.play(3);
    await expect(async () => {
      await page.clock.fastForward(10_000);
      await expect(game.notices).toContainText("cut the page off", { timeout: 200 });
    }).toPass();
    await Promise.all([page.waitForEvent("load"), game.button("Reload").click()]);
    await game.expectBoard(later);
    await game.inPanel("My games", () => expect(game.listed("")).toHaveCount(1));
  });
}

test("two tabs that are cut off from storage each keep their moves @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.play(5);
  const other = await game.openTab();
  for (const tab of [page, other.page]) await tab.evaluate(() => (IDBDatabase.prototype.transaction = null));
  await game.play(15);
  await other.pressSlowly(["ArrowUp", "ArrowRight"]);
  const reopened = await game.openTab();
  await expect(reopened.notices).toContainText("Both versions are in My games");
  await reopened.menu("My games");
  for (const moves of [20, await other.moves()]) await expect(reopened.listed(`points${moves} moves`)).toHaveCount(1);
});

test("a page that is hidden writes down the save that is under way @one-screen", async ({ game, page }) => {
  await game.open("?seed=7");
  await game.play(5);
  const journal = await page.evaluate(async () => {
    IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ get: () => ({}) }) });
    const moved = new Promise((resolve) =>
      new MutationObserver(resolve).observe(document.querySelector("#announcer"), { childList: true }),
    );
    dispatchEvent(new KeyboardEvent("keydown", { key: "u" }));
    await moved;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
    return Object.values(localStorage).join();
  });
  expect(journal).toContain('"moves":4');
});

test("an export says what it holds, and offers the moves that were taken back @one-screen", async ({ game }) => {
  await game.open("?seed=7");
  await game.play(30);
  const whole = await game.exportGame();
  await expect(game.notices).toContainText("Exported 30 moves.");
  await game.press(Array(15).fill("u"));
  await expect.poll(() => game.moves()).toBe(15);
  expect((await game.exportGame()).split("\n")).toHaveLength(17);
  await expect(game.notices).toContainText("Exported 15 moves, without the 15 that you took back.");
  expect(await game.download(game.button("Export all 30"))).toBe(whole);
});

for (const [name, damage] of Object.entries({
  "cut in half": ({ chunks }) => (chunks[0][1] = chunks[0][1].slice(0, 15)),
  "with a wrong tile": ({ games }) => (games[0][1].state.cells[0] = 1.585),
  "with a garbled move": ({ chunks }) => (chunks[0][1] = `~${chunks[0][1].slice(1)}`),
  "that is no game at all": ({ games }) => (games[0][1] = "oops"),
})) {
  test(`a save ${name} is reported and kept aside @one-screen`, async ({ game, page }) => {
    await game.open("?seed=7");
    await game.play(10);
    const saved = await storage(page);
    damage(saved);
    await storage(page, saved);
    await game.reload();
    await expect(game.notices).toContainText("A saved game is damaged");
    await game.play(2);
    const after = await storage(page);
    expect([after.games, after.chunks]).toEqual([
      expect.arrayContaining(saved.games),
      expect.arrayContaining(saved.chunks),
    ]);
    await game.reload();
    await game.inPanel("My games", () => expect(game.listed("A damaged game")).toHaveCount(1));
  });
}

/** Opens the page on what an earlier release has stored, and gives that. */
async function openFrozenStorage({ page, url }, version) {
  const { settings, database } = JSON.parse(readFileSync(`tests/data/browser-storage-v${version}.json`, "utf8"));
  // No page of today's may open the database first, or it would not be of that version.
  await page.route(`${url}blank`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${url}blank`);
  await page.evaluate(
    ([version, stores]) => {
      const request = indexedDB.open("twenty48", version);
      request.onupgradeneeded = () => stores.forEach((name) => request.result.createObjectStore(name));
      return new Promise((resolve) => (request.onsuccess = resolve));
    },
    [version, ["games", "chunks", "bests", "values", ...(version > 1 ? ["practice"] : [])]],
  );
  await storage(page, database);
  await page.evaluate((settings) => localStorage.setItem("twenty48.settings", JSON.stringify(settings)), settings);
  await page.goto("about:blank");
  await new GamePage(page, url).open();
  return database;
}

test("what version 2 stored in a browser opens whole, with its best scores and its streak @one-screen", async ({
  game,
  page,
}) => {
  await page.clock.install({ time: new Date("2026-12-26T13:00") });
  const { games, chunks, practice: records } = await openFrozenStorage(game, 2);
  await expect(game.score).toHaveText("168");
  await expect(page.locator("#best")).toHaveText("1172");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(16, 32, 48)");
  for (const [, { state }] of games) {
    const listed = game.listed(new RegExp(`^${state.score.toLocaleString("en")} points`));
    if (state.score === 168) continue;
    await game.inPanel("My games", () => listed.getByRole("button", { name: "Resume" }).click());
    await game.expectBoard(state.cells.map((rank) => rank.toString(36)).join(""));
  }
  expect(await storage(page)).toMatchObject({ games, chunks, practice: records });
  // This score was made alone, in a game that had a hint later.
  await game.press(["r"]);
  await expect(page.locator("#best")).toHaveText("272");
  await game.open("?board=1000000000000000");
  await expect.poll(() => pixels(page, 1, [[0.1, 0.1]])).toEqual(["red"]);

  const practice = new PracticePage(game);
  await practice.open("Daily game");
  await expect(practice.screen).toContainText("So far: 56 points, largest tile 16, 12 moves.Streak: 1 day.");
  await practice.press("Go on");
  await practice.loseDaily();
  await expect(practice.screen).toContainText("Streak: 2 days.");
});

test("what version 1 stored in a browser opens whole @one-screen", async ({ game, page }) => {
  await openFrozenStorage(game, 1);
  await game.press(["y"]);
  expect(await game.exportGame()).toBe(FROZEN_RECORD);
  await expect(page.locator("#best")).toHaveText("5000");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(16, 32, 48)");
  await expect(page.locator("#player-budget input")).toHaveValue("3");
  await game.open("?board=1000000000000000");
  await expect.poll(() => pixels(page, 1, [[0.1, 0.1]])).toEqual(["red"]);
  expect((await storage(page)).practice).toEqual([]);
});

test("a record imports, however it was saved, and exports to the same bytes @static @one-screen", async ({ game }) => {
  await game.open();
  await game.importGame(Buffer.from(`\ufeff${FROZEN_RECORD.replaceAll("\n", "\r\n")}\r\n`, "utf16le"));
  await expect.poll(() => game.moves()).toBeGreaterThan(30);
  expect(await game.exportGame()).toBe(FROZEN_RECORD);
  const board = await game.board();
  await game.importGame(FROZEN_RECORD.replace("\nR b4 2", "\nR d4 2"));
  await expect(game.notices).toContainText("game.2048 was not imported: line 3, move 2");
  await game.expectBoard(board);
});

test("a seed and a list of moves give the same game as the native arena's @static @one-screen", async ({
  game,
  page,
}) => {
  const { text, moves } = arenaGame("--ai random --seed 9007199254740991 --size 4x5 --spawn 2:70,4:20,8:10");
  const moveLines = (record) =>
    record
      .replaceAll(/ (ai|\d+ms)$/gm, "")
      .split("\n")
      .slice(1, -1);
  await game.open("?seed=9007199254740991&size=4x5&spawn=2:70,4:20,8:10");
  const codes = moveLines(text).map((line) => ({ U: "KeyW", R: "KeyD", D: "KeyS", L: "KeyA" })[line[0]]);
  await page.evaluate((codes) => codes.map((code) => dispatchEvent(new KeyboardEvent("keydown", { code }))), codes);
  await expect.poll(() => game.moves()).toBe(moves);
  expect(moveLines(await game.exportGame())).toEqual(moveLines(text));
});

test("at a record's limit autoplay pauses and says why @one-screen", async ({ game }) => {
  await game.open();
  await game.importGame(arenaGame("--ai random --size 8 --max-moves 1999990").text);
  await expect.poll(() => game.moves(), { timeout: 60_000 }).toBe(1_999_990);
  await game.setAi({ player: "random", speed: FULL_SPEED });
  await game.press(["p"]);
  await expect(game.notices).toContainText("2,000,000 moves, the most that a record holds. The AI has paused.");
  await expect.poll(() => game.moves()).toBe(2_000_000);
});

test("a link deals a friend the same game @static", async ({ game, browser }) => {
  await game.open("?size=3x5&spawn=2:80,4:20&goal=512");
  const board = await game.play(8);
  const link = await game.inPanel("My games", () => game.page.locator("#link").inputValue());
  const friend = new GamePage(await browser.newPage(), link);
  await friend.open();
  expect(await friend.play(8)).toBe(board);
  await expect(friend.page.locator("#aim strong")).toHaveText("512 tile!");
  await friend.page.close();

  await game.open("?size=2");
  await game.menu("My games");
  await game.page.locator("#pasted-game").fill(link);
  await game.expectBoard(/^.{15}$/);
  expect(await game.play(8)).toBe(board);
});
