import { writeFileSync } from "node:fs";

import { cycle, expect } from "./support/game.js";
import { capitalised, LESSONS, PracticePage, PUZZLES, test } from "./support/practice.js";
import { serve, twenty48 } from "./support/binary.js";
import { arenaGame } from "./support/records.js";

const DAY_MS = 86_400_000;
const valuesOf = (board, columns = 4) =>
  [...board]
    .map((digit, cell) => (cell % columns ? " " : "/") + (digit === "0" ? 0 : 2 ** Number.parseInt(digit, 36)))
    .join("")
    .slice(1);

test("every lesson can be played through, and the game in progress is not disturbed", async ({ game, practice }) => {
  await game.open("?seed=7");
  await game.play(6);
  const record = await game.exportGame();
  await practice.open("Learn", LESSONS[0].title);
  await practice.expectQuestion(LESSONS[0].steps[0].board);
  await practice.move("right");
  await expect(practice.status).toHaveText("Nothing can move right.");
  await practice.move("down");
  await expect(practice.status).toHaveText("Not this one. Down misses the chance to put the 1024 in a corner.");
  await expect(practice.grid.locator(".marked")).toHaveText(["1024"]);
  await practice.audit();
  await practice.move("left");

  for (const lesson of LESSONS) {
    await expect(practice.screen.getByRole("heading", { name: lesson.title })).toBeVisible();
    for (const step of lesson.steps) {
      await practice.expectQuestion(step.board);
      await practice.move(step.answers.at(-1));
      await expect(practice.status).toHaveText(`Correct! ${step.praise}`);
      await practice.press(
        step !== lesson.steps.at(-1) ? "Next" : lesson === LESSONS.at(-1) ? "Finish" : "Next lesson",
      );
    }
  }
  await expect(practice.button(/Done$/)).toHaveCount(6);
  await practice.press("Close");
  expect(await game.exportGame()).toBe(record);
  await game.reload();
  await practice.open();
  await expect(practice.button(/^Learn/)).toContainText("6 done");
});

test("the lessons are offered once, after a first lost game", async ({ game, practice }) => {
  const lose = async () => {
    await game.open("?size=2&seed=1");
    await game.pressSlowly(cycle(80));
    await expect(game.page.locator("#verdict")).toHaveText("Game over!");
  };
  await lose();
  await expect(game.notices).toContainText("lessons");
  await lose();
  await expect(game.notices).not.toContainText("lessons");
  await game.page.evaluate(() => localStorage.clear());
  await lose();
  await game.notices.getByRole("button", { name: "Learn" }).click();
  await expect(practice.button(/^The corner/)).toBeVisible();
});

test("a puzzle is solved only at the first try, and states the chances of its file @phone", async ({
  game,
  practice,
}) => {
  const [first, second, third] = PUZZLES.filter(({ difficulty }) => difficulty === 2);
  const percent = ([, chance]) => `${Math.round(100 * chance)}%`;
  await game.open();
  await practice.open("Puzzles", "Hard");
  await practice.expectQuestion(first.board);
  await practice.move(first.moves[0][0]);
  await expect(practice.status).toContainText(`Correct! ${capitalised(first.moves[0][0])} `);
  await expect(practice.status).toContainText(`the chance of ${first.goal} at ${percent(first.moves[0])}, against`);
  await expect(practice.button("Next puzzle")).toBeFocused();
  await practice.press("Next puzzle");

  await practice.expectQuestion(second.board);
  await practice.press(capitalised(second.moves[1][0]));
  await expect(practice.status).toContainText(/^Not this one\. .* drops the chance/);
  await practice.press("Try again");
  await practice.expectQuestion(second.board);
  await practice.move(second.moves[0][0]);
  await expect(practice.status).toContainText("Correct!");
  await game.reload();
  await practice.press("Back");
  await expect(practice.button(/^Hard/)).toContainText("1 of 120");
  await practice.press(/^Hard/);
  await practice.expectQuestion(third.board);
  await practice.press("Show the answer");
  await expect(practice.status).toContainText(`The answer is to go ${third.moves[0][0]}.`);
});

/** Imports a novice's lost game, and gives the command line's turning point. */
async function importLostGame(game, info) {
  const { text } = arenaGame("--level novice --seed 2");
  // The arena marks every move as the AI's.
  const unaided = text.replaceAll(/ ai$/gm, "").replace('["ai"]', "[]");
  await game.importGame(unaided);
  const file = info.outputPath("game.2048");
  writeFileSync(file, unaided);
  const review = JSON.parse(twenty48("review", "--json", "--level", "novice", file));
  return { review, turn: review.mistakes.find(({ move }) => move === review.turning_point) };
}

const claim = (game) =>
  game.inPanel("My games", async () => {
    await game.button("It is mine").click();
    await game.button("Yes, and unaided").click();
    await expect(game.button("Not mine")).toBeVisible();
  });

test("an imported game counts once it is claimed, and its turning point comes back mirrored", async ({
  game,
  page,
  practice,
}, info) => {
  await page.clock.install({ time: new Date("2026-06-01T12:00") });
  await game.open();
  const { review, turn } = await importLostGame(game, info);
  await practice.open("Progress");
  await expect(practice.screen).toContainText("Finish a game");
  await practice.press("Close");
  await expect(page.locator("#best-label")).toHaveText("Best helped");
  await claim(game);
  await expect(page.locator("#best-label")).toHaveText("Best");
  await game.reload();

  await practice.open("My mistakes", "Review 1 finished game", "Start");
  const [rows, opposite] = [turn.board, { left: "right", right: "left", up: "down", down: "up" }];
  const across = (way) => (["left", "right"].includes(way) ? opposite[way] : way);
  const down = (way) => (["up", "down"].includes(way) ? opposite[way] : way);
  const expectRows = (rows) =>
    practice.expectQuestion(rows.flatMap((row) => row.map((tile) => (tile && Math.log2(tile)).toString(36))).join(""));
  await expectRows(rows.map((row) => row.toReversed()));
  await practice.move(across(turn.played));
  await expect(practice.status).toContainText(`Not this one.`);
  await expect(practice.status).toContainText(`to ${Math.round(100 * turn.chance_played)}`);
  await practice.press("Show the answer");
  await practice.press("Finish");
  await expect(practice.screen).toContainText("comes back in 10 minutes");

  for (const [wait, view, answer, next] of [
    [11 * 60_000, rows.toReversed(), down(turn.best), "tomorrow"],
    [DAY_MS, rows.map((row) => row.toReversed()).toReversed(), opposite[turn.best], "in 3 days"],
  ]) {
    await page.clock.fastForward(wait);
    await practice.open("My mistakes.*1 due", "Start");
    await expectRows(view);
    await practice.move(answer);
    await expect(practice.status).toContainText("Correct!");
    await expect(practice.screen).toContainText(`It comes back ${next}.`);
  }
  await practice.press("Remove this one");
  await expect(practice.screen).toContainText("Nothing here yet");
  await practice.press("Restore");
  await expect(practice.screen).toContainText("comes back in 3 days");
  await page.clock.fastForward(3 * DAY_MS);
  await expect(practice.screen).toContainText("Due now: 1 of your 1 mistake.");
  for (const name of ["Start", "Show the answer", "Remove this one"]) await practice.press(name);
  await expect(practice.button("Restore 1 removed mistake")).toBeVisible();

  await practice.open("Progress");
  await expect(practice.screen.getByRole("figure")).toContainText([
    `So far: ${review.score.toLocaleString("en")}.`,
    "Largest tile",
    `So far: ${Math.round(100 * review.accuracy)}%`,
  ]);
  await practice.audit();
  await practice.press("Lesson: The chain");
  await practice.expectQuestion(LESSONS[2].steps[0].board);
  await practice.press("Back");
  await expect(practice.screen.getByRole("listitem").locator("p")).toContainText([review.habits[0].advice]);

  await practice.press("Close");
  await game.inPanel("My games", async () => {
    await game.listed("points").getByRole("button", { name: "Review" }).click();
    await expect(page.locator("#turning-point li")).toBeVisible();
    await page.keyboard.press("Escape");
    await game.button("Not mine").click();
  });
  await game.press(["r"]);
  await expect(page.locator("#best")).toHaveText("0");
  await practice.open("My mistakes");
  await expect(practice.screen).toContainText("Nothing here yet");
});

test("a review feeds My mistakes, and Practise from here says whether the move is right @one-screen", async ({
  game,
  page,
  practice,
}, info) => {
  await game.open();
  const { turn } = await importLostGame(game, info);
  await claim(game);
  await game.press(["v"]);
  await page.locator("#turning-point").getByRole("button", { name: "Analyse" }).click();
  await game.button("Practise from here").click();
  await expect(page.locator("#analysis-moves")).not.toContainText("%");
  await game.press([`Arrow${capitalised(turn.played)}`]);
  await expect(page.locator("#analysis-remark")).toContainText(`${capitalised(turn.label)}. ${turn.reason}`);
  await game.button("One move back").click();
  await game.press([`Arrow${capitalised(turn.best)}`]);
  await expect(page.locator("#analysis-remark")).toContainText("Best.");
  await game.press(["Escape", "Escape"]);
  await practice.open();
  await expect(practice.button(/^My mistakes/)).toContainText("1 due");
});

async function startEndgame(practice, board, goal, tiles) {
  await practice.open("Endgames");
  for (const [name, label] of Object.entries({ Board: board, "Tile to make": goal, "New tiles": tiles }))
    await practice.screen.getByRole("combobox", { name }).selectOption({ label });
  await practice.press("Play");
  await expect(practice.button("Take back")).toBeVisible({ timeout: 60_000 });
}

/** Best first. */
async function shownChances(practice) {
  const names = await practice.button(/^\w+: [\d.]+%$/).evaluateAll((keys) => keys.map((key) => key.ariaLabel));
  const chances = names.map((name) => name.toLowerCase().split(": "));
  return chances.map(([way, text]) => [way, Number.parseFloat(text) / 100]).sort((a, b) => b[1] - a[1]);
}

async function moveAndWait(practice, direction) {
  const before = await practice.board();
  await practice.move(direction);
  await expect.poll(() => practice.board(), { intervals: [10] }).not.toBe(before);
  await expect(practice.screen.locator(".drill")).not.toHaveAttribute("aria-busy", "true");
}

test("an endgame shows the solver's chances, keeps a fit, and is won with the kindest tiles @static", async ({
  game,
  practice,
}) => {
  await game.open();
  await game.page.evaluate(() => (crypto.getRandomValues = (seed) => seed.fill(7)));
  await startEndgame(practice, "Perimeter", "64", "Kindest");
  expect(await shownChances(practice)).toEqual([]);
  await practice.press("Show chances");
  await expect(practice.button("Hide chances")).toBeVisible();
  await practice.audit();
  const problem = ["--formation", "perimeter", "--goal", "64"];
  const solved = JSON.parse(twenty48("solve", "--json", ...problem, "--board", valuesOf(await practice.board())));
  twenty48("solve", ...problem, "--delete");
  const chances = await shownChances(practice);
  for (const { direction, value } of solved.moves) {
    if (value === null) await expect(practice.button(`${capitalised(direction)}: shifts`)).toBeVisible();
    else expect(Object.fromEntries(chances)[direction]).toBeCloseTo(value, 3);
  }

  let [fit, hasErred] = [1, false];
  for (let moves = chances; moves.length > 0; moves = await shownChances(practice)) {
    const [[, best], [worst, kept]] = [moves[0], moves.at(-1)];
    const errs = !hasErred && moves[1]?.[1] < best && kept > 0.05 && kept < 0.97 * best;
    await moveAndWait(practice, errs ? worst : moves[0][0]);
    if (!errs) continue;
    [fit, hasErred] = [kept / best, true];
    await expect(practice.status).toContainText(`Best was to go ${moves[0][0]}.`);
  }
  await expect(practice.screen).toContainText("You made 64!");
  expect(hasErred).toBe(true);
  expect(Number.parseFloat(/Fit: (\S+)/.exec(await practice.screen.innerText())[1]) / 100).toBeCloseTo(fit, 2);
});

test("on a small board, new tiles can be chosen or the cruellest, and a move taken back @phone", async ({
  game,
  practice,
}) => {
  await game.open();
  await startEndgame(practice, "2×3 board", "64", "I choose them");
  await practice.press("Show chances");
  await expect(practice.button("Hide chances")).toBeVisible();
  const [start, [[best]]] = [await practice.board(), await shownChances(practice)];
  await practice.move(best);
  await practice.press("4");
  await practice.audit();
  const cell = practice.button(/^empty at/).last();
  const [row, column] = /row (\d), column (\d)/.exec(await cell.getAttribute("aria-label")).slice(1);
  await cell.click();
  await expect.poll(async () => (await practice.board())[3 * (row - 1) + (column - 1)]).toBe("2");
  await practice.press("Take back");
  await expect.poll(() => practice.board()).toBe(start);

  await startEndgame(practice, "2×2 board", "32", "Cruellest");
  for (let moves; (moves = await shownChances(practice)).length > 0;) await moveAndWait(practice, moves[0][0]);
  await expect(practice.screen).toContainText("Lost:");
});

test("an endgame goes on after Escape, a reload, another tab's endgame and a stopped server @one-hosting @one-screen", async ({
  game,
  page,
  practice,
}) => {
  let server = await serve();
  try {
    game.url = server.url;
    await game.open();
    await startEndgame(practice, "2×3 board", "64", "Kindest");
    await practice.press("Show chances");
    await expect(practice.button("Hide chances")).toBeVisible();
    const playBest = async () => moveAndWait(practice, (await shownChances(practice))[0][0]);
    await playBest();
    const [board, [[best]]] = [await practice.board(), await shownChances(practice)];
    await page.keyboard.press("Escape");
    await practice.press("Play");
    await expect.poll(() => practice.board()).toBe(board);
    await game.reload();
    await expect.poll(() => practice.board()).toBe(board);
    await startEndgame(new PracticePage(await game.openTab()), "Perimeter", "64", "Random");

    await server.stop();
    for (const way of [best, "left", "up", "right", "down"]) await practice.move(way);
    await expect(game.notices).not.toBeEmpty();
    server = await serve({ port: server.port });
    await expect(game.notices).toBeEmpty();
    await expect(practice.screen.locator(".drill")).toHaveAttribute("aria-busy", "false");
    expect(await practice.board()).toBe(board);
    await playBest();
  } finally {
    await server.stop();
  }
});

test("a slow table is made with progress, and is kept apart from the coach's @one-screen", async ({
  game,
  practice,
}) => {
  test.slow();
  await game.open("?board=edc19ab111210000");
  await practice.open("Endgames");
  await practice.screen.getByRole("combobox", { name: "Board" }).selectOption("block");
  await expect(practice.status).toContainText(/its table takes about \d+ seconds and \d+ MB/);
  await expect(practice.screen.getByRole("combobox", { name: "Tile to make" })).toContainText("512");
  await practice.press("Play");
  await expect(practice.screen.getByRole("progressbar")).toBeVisible();
  await expect(practice.grid).toBeVisible({ timeout: 80_000 });
  await expect.poll(() => practice.board()).toMatch(/^cba.789/);
  expect(
    JSON.parse(twenty48("solve", "--list", "--json")).tables.filter(({ name }) => name.startsWith("XXXoXXXooo")),
  ).toEqual([]);
});

test("a double tap presses one button, and Escape goes up one level @phone", async ({ game, page, practice }) => {
  await game.open();
  await practice.open("Puzzles", "Easy");
  await practice.expectQuestion(PUZZLES[0].board);
  const { x, y } = await practice.button("Show the answer").boundingBox();
  await page.evaluate(
    async (at) => {
      const taps = [1, 2].map(() => new MouseEvent("click", { ...at, detail: 1, bubbles: true }));
      for (const tap of taps) {
        document.elementFromPoint(at.clientX, at.clientY).dispatchEvent(tap);
        while (!document.querySelector(".verdict.right")) await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve, 300));
      }
    },
    { clientX: x + 20, clientY: y + 20 },
  );
  await expect(practice.status).toContainText("The answer is");
  await practice.press("Next puzzle");
  await page.keyboard.press("Escape");
  await expect(practice.button(/^Medium/)).toBeVisible();
});
