import assert from "node:assert/strict";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";

import { PNG } from "pngjs";
import { Pointer } from "selenium-webdriver/lib/input.js";

import { serve } from "../../browser/support/binary.js";
import { hostStatically } from "../../browser/support/static-host.js";
import { eventually } from "./wait.js";

const SCREENSHOTS = "test-results/engines";
const ARROWS = ["Left", "Down", "Right", "Up"];

export const HOSTS = { "served page": serve, "static site": () => hostStatically("site") };

/** Runs a test on a host of its own, whose port gives it empty storage, and leaves a screenshot of its end. */
export async function withPage(browser, host, name, test) {
  const site = await HOSTS[host]();
  const page = new Page(browser, site.url);
  try {
    await test(page);
    await page.expectNoErrors();
  } finally {
    await page.keepScreenshot(`${browser.constructor.name} ${host} ${name}`).catch(console.error);
    await site.stop();
    await page.driver.get("about:blank");
  }
}

/** The page as a player uses it. Boards are written as base-36 ranks in reading order. */
class Page {
  constructor(browser, url) {
    this.browser = browser;
    this.url = url;
  }

  get driver() {
    return this.browser.driver;
  }

  async open(query = "") {
    await this.driver.get(this.url + query);
    await this.#ready();
  }

  async reload() {
    await this.expectNoErrors();
    await this.driver.navigate().refresh();
    await this.#ready();
  }

  async #ready() {
    await this.driver.executeScript(() => {
      window.errors = [];
      addEventListener("error", ({ message }) => window.errors.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.errors.push(String(reason)));
    });
    await this.expectText("body:not(.loading) .tiles", /\d/);
  }

  async expectNoErrors() {
    assert.deepEqual(await this.driver.executeScript(() => window.errors), []);
  }

  visible(css) {
    return eventually(async () => {
      const element = await this.driver.findElement({ css });
      assert.ok(await element.isDisplayed(), `${css} is not shown`);
      return element;
    });
  }

  /** Waits for the element to stand still, since a panel slides in. */
  async click(css) {
    const element = await this.visible(css);
    await this.driver.executeAsyncScript((done) => {
      const moving = document.getAnimations().filter(({ effect }) => effect.target.matches("dialog"));
      Promise.allSettled(moving.map(({ finished }) => finished)).then(() => done());
    });
    await element.click();
  }

  async choose(css, value) {
    const find = (css, value) => [...document.querySelector(css).options].find((option) => option.value === value);
    await (await this.driver.executeScript(find, css, value)).click();
  }

  text(css) {
    return this.driver.executeScript((css) => document.querySelector(css)?.textContent ?? "", css);
  }

  expectText(css, pattern) {
    return eventually(async () => assert.match(await this.text(css), pattern));
  }

  expectAddress(hash) {
    return eventually(async () => assert.equal(await this.driver.executeScript(() => location.hash), hash));
  }

  /** The board, the score and the count of moves, all read at one moment. */
  game() {
    return this.driver.executeScript(() => {
      const number = (id) => Number.parseInt(document.getElementById(id).textContent.replaceAll(",", ""));
      const rank = ({ textContent }) => (textContent ? Math.log2(Number(textContent)) : 0).toString(36);
      const board = [...document.querySelectorAll("[role=gridcell]")].map(rank).join("");
      return { board, score: number("score"), moves: number("progress") };
    });
  }

  expectGame(expected) {
    return eventually(async () => assert.deepEqual(await this.game(), expected));
  }

  expectBoard(pattern) {
    return eventually(async () => assert.match((await this.game()).board, pattern));
  }

  press(key) {
    return this.browser.press(key);
  }

  /** Makes `count` moves with whichever arrows are legal, and gives the game as it then stands. */
  async play(count) {
    const goal = (await this.game()).moves + count;
    for (let turn = 0; ; turn++) {
      const before = await this.game();
      if (before.moves === goal) return before;
      await this.driver.executeScript(() => document.getElementById("announcer").replaceChildren());
      await this.press(ARROWS[turn % ARROWS.length]);
      await this.expectText("#announcer", /./);
      if ((await this.text("#announcer")).startsWith("Nothing")) continue;
      await eventually(async () => assert.equal((await this.game()).moves, before.moves + 1));
    }
  }

  async swipe(x, y) {
    const pointer = new Pointer(this.browser.pointer, this.browser.pointer);
    const start = pointer.move({ origin: await this.visible("#board"), duration: 0 });
    const slide = pointer.move({ origin: "pointer", x, y, duration: 100 });
    await this.driver
      .actions({ async: true })
      .insert(pointer, start, pointer.press(), slide, pointer.release())
      .perform();
  }

  /** Gives files to the chooser that a button opens. */
  async upload(button, name, bytes) {
    const file = path.join(this.browser.home, name);
    await writeFile(file, bytes);
    const chooser = await eventually(() => this.driver.findElement({ css: `${button} + input[type=file]` }));
    await chooser.sendKeys(file);
    return file;
  }

  /** The colours on screen at some points of an element, each given as fractions of its width and height. */
  async colours(css, points) {
    const box = await this.driver.executeScript(
      (css) => document.querySelector(css).getBoundingClientRect().toJSON(),
      css,
    );
    const { data, width } = await this.browser.screenshot();
    return points.map(([x, y]) => {
      const start = 4 * (Math.round(box.y + y * box.height) * width + Math.round(box.x + x * box.width));
      return [...data.subarray(start, start + 3)];
    });
  }

  async keepScreenshot(name) {
    await mkdir(SCREENSHOTS, { recursive: true });
    const file = path.join(SCREENSHOTS, `${name.replaceAll(/\W+/g, "-")}.png`);
    await writeFile(file, PNG.sync.write(await this.browser.screenshot()));
  }
}
