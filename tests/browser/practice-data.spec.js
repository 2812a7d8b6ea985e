// What Practice stores: its backup, its damage, and its size.

import { expect } from "./support/game.js";
import { BACKUP_WITH_PRACTICE as FROZEN, PUZZLES, test } from "./support/practice.js";
import { storage } from "./support/storage.js";

const NOW = new Date("2026-12-25T18:00Z");

test.use({ timezoneId: "UTC", locale: "en-GB" });

test("a backup gives an empty browser the same practice and progress, once @one-screen", async ({
  game,
  page,
  practice,
}) => {
  await page.clock.install({ time: NOW });
  await game.open();
  await game.restore(FROZEN, /Restored 6 games.* Your practice is merged too/);
  await game.restore(FROZEN, "and 0 pictures. Already here: 6 games.");
  expect(JSON.parse(await game.backUp()).practice).toEqual(JSON.parse(FROZEN).practice);
  await practice.open();
  await expect(practice.screen.locator(".menu em")).toHaveText([
    "1 done",
    "6 due",
    "1 solved",
    "",
    "Done. Streak: 1",
    "",
  ]);
  await practice.press(/^Progress/);
  const scores = JSON.parse(FROZEN).games.map(({ summary }) => summary.state.score);
  await expect(practice.screen).toContainText(
    `6 games, 0 won. Top score: ${Math.max(...scores).toLocaleString("en")}.`,
  );
  await expect(practice.screen.getByRole("img")).toHaveCount(3);
  await expect(practice.screen).toContainText("From the latest reviews: 6 games.");
});

test("restoring keeps the better of two records, and a damaged one changes nothing @one-screen", async ({ game }) => {
  const whole = JSON.parse(FROZEN);
  const first = (kind) => whole.practice.find((entry) => entry[0] === kind);
  const changed = (kind, changes) => [kind, first(kind)[1], { ...first(kind)[2], at: +NOW, ...changes }];
  const only = (...practice) => JSON.stringify({ ...whole, games: [], practice });
  await game.open();
  await game.restore(FROZEN, "Restored 6 games");
  const further = changed("mistake", { tries: 5, successes: 2 });
  const worse = [changed("puzzle", { isSolved: false }), changed("endgame", { fit: 0 })];
  const secondTry = changed("day", { result: { ...first("day")[2].result, score: 99_999 } });
  await game.restore(only(further, secondTry, ...worse), "Your practice is merged too");
  const merged = whole.practice.map((entry) => (entry === first("mistake") ? further : entry));
  for (const damaged of [
    null,
    ["constructor", "", { at: 0 }],
    changed("mistake", { exercise: {} }),
    changed("review", { accuracy: "1" }),
  ])
    await game.restore(only(["lesson", "chain", { at: 0 }], damaged), "its practice records are damaged");
  expect(JSON.parse(await game.backUp()).practice).toEqual(merged);
});

test("a record that cannot be read is kept aside, not overwritten @one-screen", async ({ game, page, practice }) => {
  const [{ board, moves }] = PUZZLES;
  await game.open();
  await storage(page, { practice: [[["puzzle", board], "oops"]] });
  await practice.open("Puzzles", "Easy");
  await practice.expectQuestion(board);
  await practice.move(moves[0][0]);
  await expect(practice.status).toContainText("Correct!");
  expect((await storage(page)).practice.map(([, value]) => value)).toEqual([
    ["puzzle", board, { at: expect.any(Number), isSolved: true }],
    { unreadable: "oops" },
  ]);
});

test("with storage blocked, practice lasts until the page closes, and says so @one-screen", async ({
  game,
  page,
  practice,
}) => {
  await page.addInitScript(
    () =>
      (indexedDB.open = () => {
        throw new DOMException("no", "SecurityError");
      }),
  );
  await game.open();
  await practice.open("Puzzles", "Easy");
  await practice.expectQuestion(PUZZLES[0].board);
  await practice.move(PUZZLES[0].moves[0][0]);
  await expect(game.notices).toContainText("would not store your practice");
  await practice.press("Next puzzle");
  await practice.expectQuestion(PUZZLES[1].board);
});

test("Progress over 1,000 games reads no moves and asks the engine nothing @one-hosting @one-screen", async ({
  game,
  page,
  practice,
}) => {
  const [{ summary }] = JSON.parse(FROZEN).games;
  const played = (id) => ({ ...summary, id: `${id}`, updated: id * 1e8, state: { ...summary.state, score: 4 * id } });
  await game.open();
  await storage(page, { games: Array.from({ length: 1000 }, (_, id) => [`${id}`, played(id)]) });
  await practice.open();
  await expect(practice.button(/^Progress/)).toBeVisible();
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await practice.press(/^Progress/);
  await expect(practice.screen).toContainText("1,000 games");
  await expect(practice.screen).toContainText("Typically 3,976 in the last 10 games, against 3,936 in the 10 before.");
  expect(requests).toEqual([]);
});

test("nothing of Practice is fetched before it is opened @served @static @one-screen", async ({
  game,
  page,
  practice,
}) => {
  const fetched = [];
  page.on("request", (request) => /\/practice[/.]/.test(request.url()) && fetched.push(request.url()));
  await game.open();
  await game.play(2);
  expect(fetched).toEqual([]);
  await practice.open("Learn");
  expect(fetched).not.toEqual([]);
});
