// Drives the page at random, and checks after each step that the player's record is true.
// WANDER_SEEDS="1 2 3" and WANDER_STEPS=1000 make a longer search.

import { serve } from "./support/binary.js";
import { ARROWS, cycle, expect, test } from "./support/game.js";
import { bestOf, finishedScores, gamesIn, ownEndOf, streakOf } from "./support/oracle.js";
import { storage } from "./support/storage.js";

const SEEDS = (process.env.WANDER_SEEDS ?? "1 2").split(" ").map(Number);
const STEPS = Number(process.env.WANDER_STEPS ?? 100);
const DAYS = ["20261226", "20261225", "20261224"];
const PRACTICE = [
  "learn",
  "mistakes",
  "puzzles",
  "endgames",
  "endgames/endgame=2x3,64",
  "daily",
  "daily/play",
  "progress",
];
const SCREENS = [
  ...[
    "more",
    "solve",
    "ai",
    "coach",
    "settings",
    "settings/theme",
    "games",
    "review",
    "analysis",
    "editor",
    "follow",
    "practice",
  ],
  ...PRACTICE.map((view) => `practice/${view}`),
];

/** Park and Miller's generator, for a whole number below `count`. */
function randomFrom(seed) {
  let state = 7919 * seed;
  return (count) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * count);
}

/** Runs `job` in the page, with what main.js exports. */
const inside = (tab, job) =>
  tab.page.evaluate(`import(document.querySelector("script[type=module]").src).then(${job})`);

async function settle(tab) {
  await tab.page.evaluate(async () => {
    const { connection } = await import(new URL("engine/engine.js", document.querySelector("script[type=module]").src));
    while (connection.up && document.querySelector(".drill[aria-busy=true]")) await new Promise(requestAnimationFrame);
  });
  await inside(tab, ({ autoplay }) => autoplay.running && autoplay.pause());
  await tab.settled();
  await inside(tab, ({ saver }) => saver.settled());
}

/** Presses any button or checkbox that can be reached, and gives its name. */
const pressAnything = (tab, roll) =>
  tab.page.evaluate((roll) => {
    const layer = document.querySelector("#notices").closest("dialog") ?? document.body;
    const nameOf = (control) => (control.ariaLabel || (control.closest("label") ?? control).textContent).trim();
    const controls = [...layer.querySelectorAll("button, [type=checkbox]")].filter(
      (control) => control.checkVisibility() && !/^(Reload|Solve(?! my)|Start a new game)/.test(nameOf(control)),
    );
    // A notice's offer is as likely to be taken as all the cells of a board.
    const offers = controls.filter((control) => control.closest("#notices") || nameOf(control).endsWith("?"));
    const among = roll % 3 === 0 && offers.length > 0 ? offers : controls;
    const control = among[Math.floor(roll / 3) % among.length];
    const name = nameOf(control);
    control.click();
    return name;
  }, roll);

/** `allowed` is what the step's name lets it do, and `helpable` has the ids of the games in which help was wanted. */
function expectRecordKept(before, after, allowed, helpable) {
  const gone = [...before.values()].filter((game) => game.length > 0 && !after.has(game.id));
  expect(gone.length, "games that are gone").toBeLessThanOrEqual(allowed.deletes ? 1 : 0);
  for (const [id, was] of before) {
    const now = after.get(id);
    if (!now || !ownEndOf(was)?.moves || allowed.claims) continue;
    const isStillUnaided = !now.help.ai && !now.help.undo;
    if (allowed.moves && isStillUnaided) expect(now.steps.startsWith(was.steps), `the moves of ${id}`).toBe(true);
    else if (allowed.moves) expect(ownEndOf(now).moves).toBeGreaterThanOrEqual(ownEndOf(was).moves);
    else expect(ownEndOf(now), `what ${id} reached alone`).toEqual(ownEndOf(was));
    if (was.help.ai || was.help.undo) continue;
    if (!allowed.moves) expect([now.steps, now.help], `the game ${id}`).toEqual([was.steps, was.help]);
    if (was.hasSeenHelp && now.steps !== was.steps) expect(now.help.ai, "a move after help").toBe(true);
    if ((now.help.ai || now.hasSeenHelp) && !now.help.undo)
      expect(helpable, "the games in which help was wanted").toContain(id);
  }
}

async function readScreen(witness, address, text) {
  await witness.page.evaluate((address) => (location.hash = `#/practice/${address}`), address);
  await expect(witness.page.locator("#practice .body")).toContainText(text, { timeout: 5000 });
}

async function expectFiguresTrue(games, tabs, witness) {
  for (const tab of tabs) {
    const shown = await inside(tab, ({ session }) => session.game.summary(""));
    await expect(tab.page.locator("#best")).toHaveText(String(bestOf(games, shown)), { timeout: 5000 });
  }
  await readScreen(witness, "daily", `Streak: ${streakOf(games, DAYS)} day`);
  const scores = finishedScores(games);
  const figures = new RegExp(
    `^Board.*?(?<!\\d)${scores.length} games?, 0 won. Top score: ${Math.max(...scores).toLocaleString("en")}\\.`,
  );
  await readScreen(witness, "progress", scores.length > 0 ? figures : /Finish a game|finished no game/);
}

for (const seed of SEEDS) {
  test(`walk ${seed} through every screen leaves the record true ${seed % 2 ? "" : "@phone "}@one-hosting @one-screen`, async ({
    game,
    context,
  }) => {
    test.setTimeout(90_000 + 1500 * STEPS);
    const random = randomFrom(seed);
    const pick = (options) => options[random(options.length)];
    let server = await serve();
    const { port } = server;
    game.url = server.url;
    await context.addInitScript((seed) => {
      const real = crypto.getRandomValues.bind(crypto);
      const next = () => (sessionStorage.deals = Number(sessionStorage.deals ?? 1000 * seed) + 1);
      crypto.getRandomValues = (array) => (array.length === 1 ? array.fill(next()) : real(array));
    }, seed);
    await context.clock.install({ time: new Date("2026-12-25T12:00") });
    await game.open("?daily=2026-12-25");
    await game.pressSlowly(cycle(1200));
    await context.clock.setSystemTime(new Date("2026-12-26T12:00"));
    await game.press(["r"]);
    await game.play(30);
    await settle(game);
    // It shows the streak and Progress whatever the others are showing. It has the lessons before the server goes.
    const witness = await game.openTab("?seed=1#/practice/learn");
    await expect(witness.page.locator("#practice")).toContainText("The corner");
    const [tabs, helpable, unvisited] = [[game], [], [...SCREENS]];
    const pressMany = (tab, codes) =>
      tab.page.evaluate(
        (codes) =>
          codes.forEach((code) =>
            document.body.dispatchEvent(new KeyboardEvent("keydown", { code, key: code, bubbles: true })),
          ),
        codes,
      );

    // Each gives its name, or nothing if it cannot be done now.
    const steps = {
      async address(tab) {
        const screen = unvisited.splice(random(unvisited.length), 1)[0] ?? pick(SCREENS);
        await tab.addressSettled();
        await tab.page.evaluate((screen) => (location.hash = `#/${screen}`), screen);
        return `#/${screen}`;
      },
      button: async (tab) => `button ${await pressAnything(tab, random(30_000))}`,
      shortcut: (tab, key = pick([..."uuyrpntev", "Escape", "Escape", "Escape"])) =>
        tab.press([key]).then(() => `key ${key}`),
      arrows: (tab) =>
        pressMany(
          tab,
          Array.from({ length: 1 + random(30) }, () => pick(ARROWS)),
        ).then(() => "arrows"),
      playOut: (tab) =>
        tab.page.url().includes("#") && !tab.page.url().includes("play")
          ? ""
          : pressMany(tab, cycle(800)).then(() => "arrows to the end"),
      back: (tab) => tab.page.url().includes("#") && tab.page.goBack().then(() => "Back"),
      home: (tab) => tab.page.evaluate(() => (location.hash = "")).then(() => "home"),
      reload: (tab) => server && tab.reload().then(() => "reload"),
      async tab() {
        if (tabs.length > 1)
          return tabs
            .pop()
            .page.close()
            .then(() => "close the second tab");
        return server && tabs.push(await game.openTab()) && "open a second tab";
      },
      async server() {
        if (server) return server.stop().then(() => ((server = null), "the server stops"));
        server = await serve({ port });
        for (const tab of tabs) await expect(tab.notices).not.toContainText("is not answering");
        return "the server is back";
      },
    };
    const odds = {
      address: 4,
      button: 10,
      shortcut: 4,
      arrows: 3,
      playOut: 1,
      back: 2,
      home: 2,
      reload: 1,
      tab: 1,
      server: 1,
    };
    const kinds = Object.entries(odds).flatMap(([kind, count]) => Array(count).fill(kind));

    const done = [];
    let saved = gamesIn(await storage(witness.page));
    try {
      while (done.length < STEPS || unvisited.length > 0) {
        const tab = pick(tabs);
        await tab.page.evaluate(() => dispatchEvent(new Event("focus")));
        await settle(tab);
        const shown = await inside(tab, ({ session }) => ({ id: session.game.id, moves: session.game.steps.count }));
        const name = await steps[!server && random(4) === 0 ? "server" : pick(kinds)](tab);
        if (!name) continue;
        done.push(name);
        const hasWarnings = await witness.page.evaluate(() =>
          localStorage["twenty48.settings"].includes('"warnings":true'),
        );
        if (name === "button Help me" || (shown.moves === 0 && hasWarnings)) helpable.push(shown.id);
        for (const open of tabs) await settle(open);
        const now = gamesIn(await storage(witness.page));
        const allowed = {
          moves:
            /^(arrows|button (Up|Down|Left|Right|Help me))/.test(name) ||
            (helpable.includes(shown.id) &&
              /^(key [np]|the server is back|button (Start the AI|Step|AI plays on))/.test(name)),
          deletes: name === "button Delete for good?",
          claims: name === "button Not mine",
        };
        expectRecordKept(saved, now, allowed, helpable);
        await expectFiguresTrue([...now.values()], tabs, witness);
        saved = now;
      }
    } catch (error) {
      error.message = `After step ${done.length} (${done.slice(-12).join("; ")}): ${error.message}`;
      throw error;
    } finally {
      await server?.stop();
    }
    expect(done).toEqual(expect.arrayContaining(["Back", "reload", "open a second tab", "the server is back"]));
  });
}
