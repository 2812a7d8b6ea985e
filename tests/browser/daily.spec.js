import { twenty48 } from "./support/binary.js";
import { cycle, expect, GamePage } from "./support/game.js";
import { PracticePage, test } from "./support/practice.js";
import { arenaGame } from "./support/records.js";
import { storage } from "./support/storage.js";

const HOUR_MS = 3_600_000;

async function inZone(game, browser, timezoneId, time, query = "") {
  const other = new GamePage(await (await browser.newContext({ timezoneId, locale: "en-GB" })).newPage(), game.url);
  await other.page.clock.install({ time: new Date(time) });
  await other.open(query);
  return new PracticePage(other);
}

test("the daily game is played beside the game in progress, and shared with the AI's result @static @phone", async ({
  game,
  page,
  practice,
}) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?seed=7");
  const own = await game.play(5);
  await practice.open("Daily game", "Play");
  await expect(practice.grid).toBeFocused();
  for (const way of ["left", "down", "right"]) await practice.move(way);
  await expect(practice.screen.locator(".unseen")).toContainText("Right.");
  const begun = await practice.board();
  await practice.press("Close");
  await game.reload();
  await game.expectBoard(own);

  await practice.open("Daily game", "Go on");
  await expect.poll(() => practice.board()).toBe(begun);
  await practice.loseDaily();
  const arena = twenty48(..."arena --json --games 1 --seed 204820261226 --depth 2 --set tables=1".split(" "));
  const shared = practice.screen.getByRole("textbox", { name: "Your result, to share" });
  await expect(shared).toHaveValue(
    /^twenty48 daily 2026-12-26\n[\d,]+ points, largest tile \d+, \d+ moves\nThe AI: .*\nhttp.*\?daily=2026-12-26$/,
  );
  expect(await shared.inputValue()).toContain(`The AI: ${JSON.parse(arena).scores[0].toLocaleString("en")} points`);
  await expect(practice.screen).toContainText("Streak: 1 day.");
  await expect(practice.button(/^(Play|Go on)$/)).toHaveCount(0);
  await practice.audit();
  await practice.press("Copy the result");
  await expect(game.notices).toContainText("The result is");
});

test("a day has the same tiles in every time zone, and each zone its own today @static @one-screen", async ({
  game,
  browser,
}) => {
  const boards = new Map();
  for (const [zone, time, day] of [
    ["Pacific/Kiritimati", "2026-12-25T10:01Z", "26 December"],
    ["Pacific/Pago_Pago", "2026-12-27T10:58Z", "26 December"],
    ["Asia/Kathmandu", "2026-12-26T18:13Z", "26 December"],
    ["Asia/Kathmandu", "2026-12-26T18:16Z", "27 December"],
  ]) {
    const practice = await inZone(game, browser, zone, time);
    await practice.open("Daily game");
    await expect(practice.screen.getByRole("heading", { name: day })).toBeVisible();
    await practice.press("Play");
    await practice.loseDaily();
    boards.set(await practice.screen.getByRole("img").getAttribute("aria-label"), day);
    await practice.page.context().close();
  }
  expect([...boards.values()]).toEqual(["26 December", "27 December"]);
});

test("a streak runs over midnight and a change of the clocks, and a missed day ends it @static @one-screen", async ({
  game,
  browser,
}) => {
  test.slow();
  // The next day has 23 hours there.
  const practice = await inZone(game, browser, "Europe/London", "2026-03-28T23:58Z");
  const { clock } = practice.page;
  await practice.open("Daily game", "Play");
  await expect(practice.grid).toBeFocused();
  for (const way of ["left", "down"]) await practice.move(way);
  await expect(practice.screen.locator(".unseen")).toContainText("Down.");
  await clock.fastForward(HOUR_MS / 12);
  await expect(practice.screen).toContainText("28 March");
  await practice.loseDaily();
  await expect(practice.screen.getByRole("textbox")).toHaveValue(/daily 2026-03-28/);
  await expect(practice.screen).toContainText("This link opens only on this computer.");
  await practice.press("Back");
  await expect(practice.screen).toContainText(/29 March.*not begun.*Streak: 1 day/);
  await practice.press("Yesterday's game");
  await expect(practice.screen.getByRole("textbox")).toHaveValue(/daily 2026-03-28/);
  await practice.press("Back");
  await practice.press("Play");
  await practice.loseDaily();
  await expect(practice.screen.getByRole("textbox")).toHaveValue(/daily 2026-03-29\n.*\nStreak: 2 days/);

  await clock.fastForward(23 * HOUR_MS);
  await expect(practice.screen).toContainText(/30 March.*not begun.*Streak: 2 days/);
  await clock.fastForward(24 * HOUR_MS);
  await expect(practice.screen).toContainText(/31 March.*Streak: 0 days/);
  await practice.game.open("?daily=2026-03-30");
  await practice.game.pressSlowly(Array(300).fill(["KeyA", "KeyS", "KeyD", "KeyW"]).flat());
  await practice.game.button("See the result").click();
  await expect(practice.screen).toContainText("Streak: 0 days");
  await expect(practice.screen.getByRole("textbox")).toHaveValue(/daily 2026-03-30/);
  await practice.page.context().close();
});

test("a link opens the day's one game on the main board, or says why not @static @one-screen", async ({
  game,
  page,
  practice,
}) => {
  await page.clock.install({ time: new Date("2026-12-26T09:00Z") });
  await game.open("?daily=2026-12-26");
  await expect(game.notices).toContainText("This is the daily game of 2026-12-26.");
  const begun = await game.play(4);
  await game.press(["r"]);
  await game.play(1);
  await game.open("?daily=2026-12-26");
  await game.expectBoard(begun);
  await practice.open("Daily game", "Go on");
  await practice.loseDaily();
  await practice.press("Close");
  await expect(page.locator("#verdict")).toHaveText("Game over!");
  await game.inPanel("My games", () => expect(game.listed("daily game of 2026-12-26")).toHaveCount(1));

  for (const [day, cause] of [
    ["2026-12-27", "2026-12-27 has not begun yet"],
    ["2026-02-30", "a day is written as 2026-12-2"],
    ["26.12.2026", "a day is written as 2026-12-2"],
  ]) {
    await game.open(`?daily=${day}`);
    await expect(game.notices).toContainText(`This link is not a game: ${cause}`);
  }
});

test("a win counts for the streak at once, and the game can go on @static @one-screen", async ({
  game,
  page,
  practice,
}) => {
  const { text, score } = arenaGame("--seed 204820261226 --depth 1 --stop-at 2048");
  const codes = text.match(/^[URDL]/gm).map((way) => ({ U: "KeyW", R: "KeyD", D: "KeyS", L: "KeyA" })[way]);
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open();
  await practice.open("Daily game", "Play");
  await expect(practice.grid).toBeFocused();
  await page.evaluate((codes) => codes.forEach((code) => dispatchEvent(new KeyboardEvent("keydown", { code }))), codes);
  await expect(practice.status).toHaveText("You win!", { timeout: 60_000 });
  await practice.press("See the result");
  await expect(practice.screen).toContainText(`${score.toLocaleString("en")} points, largest tile 2048`);
  await expect(practice.screen).toContainText("Streak: 1 day.");
  await expect(practice.button("Go on")).toBeVisible();
});

test("the day's game is the line that was played on, not one that undo left behind @one-screen", async ({
  game,
  page,
}) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?daily=2026-12-26");
  await game.play(25);
  await game.press(Array(24).fill("u"));
  const branch = await game.pressSlowly(cycle(4).reverse(), { limit: 1 });
  await expect(game.notices).toContainText("that you took back are kept");
  await game.press(["r"]);
  await game.play(1);
  await game.open("?daily=2026-12-26");
  await game.expectBoard(branch);
});

test("the streak needs nothing but the saved game, and goes with it @one-screen", async ({ game, page, practice }) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?daily=2026-12-26");
  await game.play(4);
  await page.route("**/practice/**", (route) => route.abort());
  await game.reload();
  await game.pressSlowly(cycle(1200));
  await expect(page.locator("#verdict")).toHaveText("Game over!");
  const score = await game.score.textContent();
  await page.unrouteAll();
  await game.press(["r"]);
  await game.reload();
  await expect(page.locator("#best")).toHaveText(score);
  await practice.open();
  await expect(practice.button(/^Daily game/)).toContainText("Done. Streak: 1");
  await practice.press("Close");

  await game.inPanel("My games", async () => {
    await game.listed("daily game").getByRole("button", { name: "Delete" }).click();
    await expect(game.notices).toContainText("also removes its best score and its day in your streak");
    await game.button("Delete for good?").click();
    await expect(game.listed("daily game")).toHaveCount(0);
  });
  await expect(page.locator("#best")).toHaveText("0");
  await practice.open();
  await expect(practice.button(/^Daily game/)).not.toContainText("Done");
  await practice.press(/^Daily game/);
  await expect(practice.screen).toContainText("You have not begun it.Streak: 0 days.");
});

test("a day that the AI has played is no part of a streak @one-screen", async ({ game, page, practice }) => {
  await page.clock.install({ time: new Date("2026-12-26T12:00") });
  await game.open("?daily=2026-12-26");
  await game.play(1);
  await game.press(["u"]);
  await game.play(1);
  await game.press(["n"]);
  await expect(game.notices).toContainText("and not for your streak");
  await game.press(["Enter"]);
  await expect.poll(() => game.moves()).toBe(2);
  await practice.open("Daily game", "Go on");
  await practice.loseDaily();
  await expect(practice.screen).toContainText("Streak: 0 days.The AI helped");
});

test("two tabs play one daily game, which sets the best score @one-screen", async ({ game, page, practice }) => {
  await game.open();
  const other = new PracticePage(await game.openTab());
  for (const tab of [practice, other]) await tab.open("Daily game", "Play");
  for (const [mover, watcher] of [
    [practice, other],
    [other, practice],
    [practice, other],
  ]) {
    await expect(mover.grid).toBeFocused();
    for (const way of ["left", "down", "right", "up"]) await mover.move(way);
    await expect(mover.screen.locator(".unseen")).toContainText("Up.");
    await expect.poll(() => watcher.board()).toBe(await mover.board());
  }
  const played = (await storage(page)).games.map(([, summary]) => summary).filter(({ length }) => length > 0);
  expect(played).toHaveLength(1);
  await expect(page.locator("#best")).toHaveText(String(played[0].state.score));
});
