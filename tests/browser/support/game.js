import { readFile } from "node:fs/promises";

import { test as base, expect } from "@playwright/test";

import { serve } from "./binary.js";
import { hostStatically } from "./static-host.js";

export { expect };

export const ARROWS = ["ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp"];
export const cycle = (count) => Array.from({ length: count }, (_, index) => ARROWS[index % 4]);

/** The page as a player uses it. Boards are written as base-36 ranks in reading order. */
export class GamePage {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.score = page.locator("#score");
    this.notices = page.locator("#notices");
  }

  async open(query = "") {
    await this.addressSettled();
    await this.page.goto(this.url + query);
    await this.ready();
  }

  async reload() {
    await this.addressSettled();
    await this.page.reload();
    await this.ready();
  }

  ready() {
    return this.page.waitForFunction(() => document.querySelector("body:not(.loading) #board [role=grid]"));
  }

  /** The address follows a moment after a screen has closed, and a navigation before then would race with it. */
  async addressSettled() {
    if (!this.page.url().includes("#")) return;
    await this.page.evaluate(async () => {
      const router = await import(new URL("view/router.js", document.querySelector("script[type=module]").src));
      do await new Promise((resolve) => setTimeout(resolve));
      while (history.state.depth !== router.visits().length);
    });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Another tab of the same browser. */
  async openTab(query = "") {
    const tab = new GamePage(await this.page.context().newPage(), this.url);
    await tab.open(query);
    return tab;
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

  /** Waits until the page has done and drawn all that it was asked for, and gives the board. */
  async settled() {
    await this.page.evaluate(async () => {
      const main = document.querySelector("script[type=module]").src;
      const [{ autoplay, session }, { connection }] = [
        await import(main),
        await import(new URL("engine/engine.js", main)),
      ];
      let isSettled = false;
      Promise.allSettled([session.settled(), session.lookAhead()]).then(() => (isSettled = true));
      // Without its engine, the page can do no more.
      do await new Promise(requestAnimationFrame);
      while (connection.up && (!isSettled || autoplay.isThinking));
      await new Promise(requestAnimationFrame);
    });
    return this.board();
  }

  async press(keys, delay = 0) {
    for (const key of keys) await this.page.keyboard.press(key, { delay });
  }

  /** Takes an entry of the menu. */
  async menu(name) {
    await this.button("More").click();
    await this.page.locator("#more").getByRole("button", { name, exact: true }).click();
    if (["Settings", "My games"].includes(name)) await expect(this.page.getByRole("dialog", { name })).toBeVisible();
    await this.addressSettled();
  }

  /** Runs `job` with a panel open. One that is docked stays open. */
  async inPanel(name, job) {
    if (name !== "Watch the AI" || !(await this.page.locator("#dock").isVisible())) await this.menu(name);
    const result = await job();
    if (await this.button("Close").isVisible()) await this.button("Close").click();
    await this.page.evaluate(() => document.activeElement.blur());
    return result;
  }

  clickAi(name) {
    return this.inPanel("Watch the AI", () => this.button(name).click());
  }

  /** Sets fields of the AI panel; `speed` is the slider's position. */
  setAi({ player, budget, speed, pauseAt }) {
    return this.inPanel("Watch the AI", async () => {
      if (player) await this.field("Player").selectOption(player);
      if (budget) await this.fill(this.page.locator("#player-budget input"), budget);
      if (speed !== undefined) await this.fill(this.page.locator("#speed"), speed);
      if (pauseAt) await this.field("Pause at tile").selectOption({ label: pauseAt });
    });
  }

  /** In Settings. */
  showAdvanced() {
    return this.page.locator("#advanced").evaluate((section) => (section.open = true));
  }

  choose(label, option) {
    return this.inPanel("Settings", () => this.field(label).selectOption({ label: option }));
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** Presses each key once the one before has been answered, until they run out or `limit` moves are made. */
  async pressSlowly(codes, { limit = codes.length } = {}) {
    await this.page.evaluate(
      async ([codes, limit]) => {
        const announcer = document.querySelector("#announcer");
        for (const code of codes) {
          const answered = new Promise((resolve) =>
            new MutationObserver(resolve).observe(announcer, { childList: true }),
          );
          dispatchEvent(new KeyboardEvent("keydown", { code }));
          await answered;
          if (!announcer.textContent.startsWith("Nothing") && --limit === 0) break;
        }
        await new Promise(requestAnimationFrame);
      },
      [codes, limit],
    );
    return this.settled();
  }

  /** Makes exactly `count` more moves, with whichever arrows are legal. */
  play(count) {
    return this.pressSlowly(cycle(4 * count), { limit: count });
  }

  async upload(button, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(button).click()]);
    await chooser.setFiles(files);
  }

  async download(button) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await file.path(), "utf8");
  }

  importGame(text) {
    return this.inPanel("My games", async () => {
      await this.upload("Import a game", { name: "game.2048", mimeType: "text/plain", buffer: Buffer.from(text) });
      await expect(this.page.locator("#games")).toBeHidden();
    });
  }

  exportGame() {
    return this.inPanel("My games", () =>
      this.download(this.listed("on the board").getByRole("button", { name: "Export" })),
    );
  }

  backUp() {
    return this.inPanel("My games", () => this.download(this.button("Back up everything")));
  }

  restore(text, report) {
    return this.inPanel("My games", async () => {
      await this.upload("Restore a backup", { name: "b.json", mimeType: "", buffer: Buffer.from(text) });
      await expect(this.notices).toContainText(report);
      await this.button("Dismiss").first().click();
    });
  }

  listed(text) {
    return this.page.locator("#game-list li", { hasText: text });
  }

  style(selector, property) {
    return this.page
      .locator(selector)
      .first()
      .evaluate((element, property) => getComputedStyle(element)[property], property);
  }

  async fill(field, value) {
    await field.fill(String(value));
    await field.blur();
  }
}

export const FULL_SPEED = 9;

export const test = base.extend({
  hosting: ["served", { option: true, scope: "worker" }],
  site: [
    async ({ hosting }, use) => {
      const site = await (hosting === "served" ? serve() : hostStatically("site"));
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
