import { readCatalogues } from "../../scripts/compile-catalogues.js";
import { expect, test } from "./support/game.js";
import { keepScreenshot } from "./support/look.js";
import { screenshot } from "./support/screenshots.js";
import { cutThings, hiddenThings, SIZES } from "./support/visible.js";

const LOST = "?board=aa34567812345678";
const TIDY = "?board=a987345632120011";
/** Names, keys, units and kinds of file. */
const UNTRANSLATED =
  /twenty48|2048verse|andstatus\S*|http\S*|Gabriele Cirulli|Clear Sans|Intel|Apache( License)?|Tokyo Night|Dracula|English|Español|Shift|WASD|HJKL|png|jpg|avx\w*|sse\w*|neon|scalar|portable|solve --for-network|Expectimax/gi;

const visit = (hash, shown) => async (game) => {
  await game.page.evaluate((hash) => (location.hash = hash), hash);
  await expect(game.page.locator(shown).first()).toBeVisible();
};

/** Each goes on from the one before. */
const SCREENS = {
  first: (game) => game.open("?seed=7"),
  menu: visit("/more", "#more"),
  async end(game) {
    await game.open(LOST);
    await game.press(["ArrowLeft"]);
    await expect(game.page.locator("#veil:not(.guarded)")).toBeVisible();
  },
  async hint(game) {
    await game.open(TIDY);
    await game.press(["ArrowDown", "t"]);
    await expect(game.page.locator(".hint-arrow .arrow")).toBeVisible();
  },
  review: visit("/review", "#turning-point li"),
  async analysis(game) {
    await visit("/analysis", "#analysis-board .arrow")(game);
    await game.press(["w", "Enter"]);
    await expect(game.page.locator("#variations li")).toHaveCount(2);
    await game.press(["ArrowLeft", "w"]);
    await expect(game.page.locator("#analysis-board [data-figure*='%']").first()).toBeVisible();
  },
  games: visit("/games", "#game-list li"),
  async settings(game) {
    await visit("/settings", "#settings")(game);
    await expect(game.page.locator("#player-settings details").first()).toBeAttached();
    await game.page.locator("#settings details").evaluateAll((all) => all.forEach((section) => (section.open = true)));
  },
  theme: visit("/settings/theme", "#theme-tiles"),
  editor: visit("/editor", "#editor"),
  async solver(game) {
    await visit("/solve", "#editor-picture")(game);
    const cells = [9, 8, 7, 6, 3, 3, 5, 8, 4, 7, 6, 9, 6, 5, 4, 7];
    const { file } = await screenshot(game.page, 1, ["Clear Sans"], { rows: 4, columns: 4, cells });
    await game.page.locator("#editor [type=file]").setInputFiles(file);
    await expect(game.page.locator("#editor-board .arrow")).toBeVisible();
  },
  async follow(game) {
    await game.page.locator("#editor-follow").click();
    await expect(game.page.locator("#follower-advice .arrow")).toBeVisible();
  },
  practice: visit("/practice", "#practice .menu"),
  lessons: visit("/practice/learn", "#practice .menu"),
  async lesson(game) {
    await visit("/practice/learn/lesson=corner", ".drill .buttons button")(game);
    await game.press(["ArrowDown"]);
    await expect(game.page.locator(".verdict.wrong")).toBeVisible();
  },
  puzzles: visit("/practice/puzzles", "#practice .footnote"),
  endgames: visit("/practice/endgames", "#endgame-board"),
  daily: visit("/practice/daily", "#practice .beside"),
};

/** They are docks or sheets, by the size. */
const PANELS = { coach: ["t", "#advice li"], ai: ["n", "#values .best"] };

async function look(game, name, locale, sizes, open = async () => {}) {
  const { page } = game;
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await open();
    const faults = [...(await hiddenThings(page, "#toolbar button, #veil button")), ...(await cutThings(page))];
    expect.soft(faults, `${name} at ${width}×${height}`).toEqual([]);
    for (const colorScheme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.evaluate(() => new Promise(requestAnimationFrame));
      await keepScreenshot(page, `${name}-${colorScheme}-${width}x${height}`);
    }
  }
  if (locale !== "zh-CN") return;
  const words = await page.evaluate(() => {
    const labels = [...document.querySelectorAll("[aria-label], [title], [placeholder]")];
    return [
      document.title,
      document.body.innerText,
      ...labels.flatMap((each) => [each.ariaLabel, each.title, each.placeholder]),
    ];
  });
  expect
    .soft(
      words
        .join(" ")
        .replace(UNTRANSLATED, "")
        .match(/[a-z]{3,}/gi),
      `English in ${name}`,
    )
    .toBeNull();
}

for (const [locale, language, solve] of [
  ["en-GB", "en", /^Solve/],
  ["zh-CN", "zh-Hans", /^\p{Script=Han}+$/u],
  ["es-ES", "es", /^Resolver/],
]) {
  test.describe(() => {
    test.use({ locale });
    test(`every screen speaks ${language}, and fits @one-screen`, async ({ game, page }) => {
      test.setTimeout(process.env.SCREENSHOTS ? 0 : 180_000);
      // The narrowest, the flattest and a laptop's.
      const sizes = process.env.SCREENSHOTS ? SIZES : [SIZES[0], SIZES[4], SIZES[7]];
      for (const [name, open] of Object.entries(SCREENS)) {
        await game.addressSettled();
        await open(game);
        await look(game, name, locale, sizes);
      }
      for (const [name, [key, shown]] of Object.entries(PANELS)) {
        await game.open(TIDY);
        await game.press([key]);
        await expect(page.locator(shown).first()).toBeAttached();
        await look(game, name, locale, sizes, visit(`/${name}`, shown).bind(null, game));
      }
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      await expect(page.locator("[data-opens=solve]")).toHaveText(solve, { useInnerText: true });
    });
  });
}

test("a language that is chosen outranks the browser's, and keeps the game @served @static", async ({ game, page }) => {
  await game.open("?seed=7");
  const board = await game.play(5);
  await game.menu("Settings");
  await expect(page.locator("#language-help")).toContainText("language model");
  await game.field("Language").selectOption({ label: "Español" });
  await expect(page.locator("#settings h2")).toHaveText("Ajustes");
  await game.expectBoard(board);
});

test("each translation names all of the engine's players, settings and levels @one-hosting @one-screen", async ({
  site,
  request,
}) => {
  const ids = new Set();
  for (const side of [3, 4]) {
    const reply = await request.post(`${site.url}api`, {
      data: JSON.stringify({ describe: { rows: side, columns: side } }),
    });
    const { players, levels } = await reply.json();
    for (const { name } of levels) ids.add(`level-${name}`).add(`summary-${name}`);
    for (const { name, settings } of players) {
      ids.add(`player-${name}`).add(`summary-${name}`);
      for (const setting of settings) ids.add(`setting-${setting.name}`).add(`help-${name}-${setting.name}`);
    }
  }
  for (const [language, { page }] of Object.entries(readCatalogues()).filter(([language]) => language !== "en"))
    expect(
      [...ids].filter((id) => !page.has(`engine-${id}`)),
      language,
    ).toEqual([]);
});
