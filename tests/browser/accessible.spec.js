import { expect, test } from "./support/game.js";

test("a screen reader reads the grid by row and hears each move's result", async ({ game, page }) => {
  await game.open("?seed=7");
  const secondRow = page.getByRole("grid", { name: "Board" }).getByRole("row").nth(1);
  await expect(secondRow).toMatchAriaSnapshot('- row:\n  - gridcell "2"\n  - gridcell "empty"');
  for (const [key, speech] of [
    ["ArrowLeft", "Nothing can move left."],
    ["ArrowUp", "Up. Made 4 at row 1, column 1. New 2 at row 4, column 4. Score 4."],
    ["u", "Move taken back. Score 0."],
    ["r", /^New game: [24] at row \d, column \d; [24] at/],
  ]) {
    await game.press([key]);
    await expect(page.locator("#announcer")).toHaveText(speech);
  }
  await game.open("?board=aa34567812345678");
  await game.press(["ArrowLeft"]);
  await expect(page.locator("#announcer")).toContainText("You win! Game over.");
});

/** Tabs all the way round, and names the controls that never had the focus, and any stop outside `scope`. */
async function tabThrough(page, scope) {
  const controls = page.locator(scope).locator("button, input, select, summary, [role=grid]").filter({ visible: true });
  await page.evaluate(() => {
    window.stops = new Set();
    addEventListener("keyup", () => window.stops.add(document.activeElement));
  });
  for (let presses = (await controls.count()) + 3; presses > 0; presses--) await page.keyboard.press("Tab");
  return controls.evaluateAll(
    (all, scope) =>
      [
        ...all.filter((control) => !window.stops.has(control)),
        ...[...window.stops].filter((stop) => !stop.closest(scope)),
      ].map((control) => control.outerHTML.slice(0, 80)),
    scope,
  );
}

test("the keyboard reaches every control, and dialogs hold the focus and give it back @desktop @phone", async ({
  game,
  page,
}) => {
  await game.open();
  expect(await tabThrough(page, "body")).toEqual([]);
  for (const [name, dialog, loaded] of [
    ["My games", "#games", "li"],
    ["Settings", "#settings", "details"],
  ]) {
    await game.button("More").press("Enter");
    await game.button(name).press("Enter");
    await expect(page.locator(dialog).locator(loaded).first()).toBeVisible();
    expect(await tabThrough(page, dialog)).toEqual([]);
    await page.keyboard.press("Escape");
    await expect(game.button("More")).toBeFocused();
  }
});
