import { test as base, expect } from "@playwright/test";

import { serve } from "./binary.js";

export { expect };

export const ARROWS = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];
export const cycle = (count) => Array.from({ length: count }, (_, index) => ARROWS[index % 4]);

/** The page as a player uses it. Boards are written as base-36 ranks in reading order. */
export class GamePage {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.score = page.locator("#score");
    this.notices = page.getByRole("alert").first();
  }

  async open(query = "") {
    await this.page.goto(this.url + query);
    await this.ready();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  ready() {
    return expect(this.page.getByRole("grid")).toBeVisible();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async board() {
    const cells = await this.page.locator("[role=gridcell]").allTextContents();
    return cells.map((text) => (text ? Math.log2(Number(text)) : 0).toString(36)).join("");
  }

  expectBoard(expected) {
    const board = expect.poll(() => this.board());
    return expected instanceof RegExp ? board.toMatch(expected) : board.toBe(expected);
  }

  async moves() {
    return Number.parseInt((await this.page.locator("#progress").textContent()).replaceAll(",", ""));
  }

  /** Waits until the board has stayed the same for a while, and gives it. */
  async settled() {
    for (let before = null; ; await this.page.waitForTimeout(250)) {
      const now = await this.board();
      if (now === before) return now;
      before = now;
    }
  }

  async press(keys, delay = 0) {
    for (const key of keys) await this.page.keyboard.press(key, { delay });
  }

  /** Sets fields of the AI panel; `speed` is the slider's position. */
  async setAi({ player, budget, speed }) {
    if (player) await this.page.getByLabel("Player", { exact: true }).selectOption(player);
    if (budget) await this.fill(this.page.locator("#player-budget input"), budget);
    if (speed !== undefined) await this.fill(this.page.locator("#speed"), speed);
    await this.page.evaluate(() => document.activeElement.blur());
  }

  async fill(field, value) {
    await field.fill(String(value));
    await field.blur();
  }
}

export const FULL_SPEED = 9;

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serve();
      await use(site);
      await site.stop();
    },
    { scope: "worker" },
  ],
  // Whatever the test, the page throws nothing and calls nobody else.
  game: async ({ page, context, site }, use) => {
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      if (protocol.startsWith("http") && origin !== new URL(game.url).origin) faults.push(request.url());
    });
    const game = new GamePage(page, site.url);
    await use(game);
    expect(faults).toEqual([]);
  },
});
