import { readFileSync } from "node:fs";

import screens from "../../../web/js/catalogues/en-screens.js";
import { expect, test as base } from "./game.js";
import { audit } from "./look.js";
import { swipe } from "./swipe.js";

const read = (name) => JSON.parse(readFileSync(`web/js/practice/${name}.json`, "utf8"));
const messages = screens({});
const inEnglish = (lessons) =>
  JSON.parse(JSON.stringify(lessons), (_, value) => (/^(lesson|fault)-/.test(value) ? messages[value] : value));
export const [LESSONS, PUZZLES] = [inEnglish(read("lessons")), read("puzzles").puzzles];

export const BACKUP_WITH_PRACTICE = readFileSync("tests/data/backup-v1-practice.json", "utf8");

const STEPS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** The Practice screen, found by its roles. On a phone it is touched, and elsewhere it takes keys. */
export class PracticePage {
  constructor(game, hasTouch = false) {
    Object.assign(this, { game, hasTouch, page: game.page });
    this.screen = game.page.getByRole("dialog", { name: "Practice" });
    this.grid = this.screen.getByRole("grid", { name: "Practice board" });
    this.status = this.screen.getByRole("status");
  }

  button(name) {
    return this.screen.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(name) {
    await (this.hasTouch ? this.button(name).tap() : this.button(name).press("Enter"));
  }

  /** Goes through menus, by the first words of each entry. */
  async open(...path) {
    if (await this.screen.isVisible()) await this.press("Close");
    await this.game.menu("Practice");
    for (const name of path) await this.press(new RegExp(`^${name}`));
  }

  async move(direction) {
    if (!this.hasTouch) return this.page.keyboard.press(`Arrow${capitalised(direction)}`);
    const { x, y, width, height } = await this.grid.boundingBox();
    const way = STEPS[direction].map((step) => 60 * step);
    await swipe(this.page, "touch", { x: x + width / 2, y: y + height / 2 }, way);
  }

  async board() {
    const cells = await this.grid.getByRole("gridcell").allTextContents();
    return cells.map((text) => (text ? Math.log2(Number(text)) : 0).toString(36)).join("");
  }

  async expectQuestion(board) {
    await expect.poll(() => this.board()).toBe(board.replaceAll(" ", ""));
    await expect(this.button("Show the answer")).toBeVisible();
    await expect(this.status).toBeEmpty();
  }

  /** Circles until the daily game is over. */
  async loseDaily() {
    await expect(this.grid).toBeFocused();
    await this.page.evaluate(() => {
      for (let round = 0; round < 400; round++)
        for (const code of ["KeyA", "KeyS", "KeyD", "KeyW"]) dispatchEvent(new KeyboardEvent("keydown", { code }));
    });
    await expect(this.status).toHaveText("Game over!");
    await this.press("See the result");
  }

  audit() {
    return audit(this.page);
  }
}

export const test = base.extend({
  practice: ({ game, hasTouch }, use) => use(new PracticePage(game, hasTouch)),
});
