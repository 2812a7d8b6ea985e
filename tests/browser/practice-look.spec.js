// Every mode of Practice in every theme.

import { expect } from "./support/game.js";
import { audit, keepScreenshot } from "./support/look.js";
import { BACKUP_WITH_PRACTICE, LESSONS, PUZZLES, test } from "./support/practice.js";
import { hiddenThings } from "./support/visible.js";

test.use({ timezoneId: "UTC" });

/** Calls `look` in each view. */
async function tour({ game, page, practice }, look) {
  const reached = async (name, text) => {
    await expect(practice.screen).toContainText(text);
    await test.step(name, () => look(name));
  };
  await page.clock.install({ time: new Date("2026-12-25T18:00Z") });
  await game.restore(BACKUP_WITH_PRACTICE, "Restored 6 games");
  await practice.open();
  await reached("menu", "Streak");
  await practice.open("Learn", LESSONS[2].title);
  await practice.expectQuestion(LESSONS[2].steps[0].board);
  await practice.move("right");
  await reached("lesson", "Correct!");
  await practice.open("My mistakes", "Start");
  await practice.press("Show the answer");
  await reached("mistake", "It comes back");
  await practice.open("Puzzles", "Easy");
  await practice.expectQuestion(PUZZLES[0].board);
  await practice.move(PUZZLES[0].moves[2][0]);
  await reached("puzzle", "Not this one.");
  await practice.open("Endgames");
  await reached("endgames", "Your best unaided fit");
  await practice.screen.getByRole("combobox", { name: "Board" }).selectOption("perimeter");
  await practice.press("Play");
  await practice.press("Show chances");
  await reached("endgame", "The chance is");
  await practice.open("Daily game");
  await reached("daily", "The AI, looking");
  await practice.open("Progress");
  await reached("progress", "Your most costly habits");
}

for (const theme of ["Classic", "Tokyo Night", "Dracula", "Tortoise", "High contrast"]) {
  test(`Practice in ${theme} passes axe`, async ({ game, page, practice }) => {
    await game.open();
    await game.choose("Theme", theme);
    await tour({ game, page, practice }, async (name) => {
      await audit(page, theme);
      await keepScreenshot(page, name);
    });
  });
}

test("a drill needs no scrolling on any screen, and all else is in reach @one-hosting @one-screen", async ({
  game,
  page,
  practice,
}) => {
  await game.open();
  await tour({ game, page, practice }, async (name) => {
    for (const [width, height] of [
      [320, 568],
      [375, 553],
      [844, 390],
      [1366, 657],
    ]) {
      await page.setViewportSize({ width, height });
      expect.soft(await hiddenThings(page, ".drill button, .drill .board"), `${width}×${height}`).toEqual([]);
      await keepScreenshot(page, `${name}-${width}x${height}`);
    }
  });
});
