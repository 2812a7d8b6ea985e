import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { compile, gapsIn, modulesOf, readCatalogues } from "../../scripts/compile-catalogues.js";
import { LANGUAGES, lookUp, useLanguage } from "../../web/js/base/language.js";

const catalogues = readCatalogues();

function textOf(folder, ending) {
  const names = readdirSync(folder, { recursive: true }).filter(
    (name) => ending.test(name) && !/catalogues/.test(name),
  );
  return names.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join("\n");
}

test("every language has every sentence", () => {
  assert.deepEqual(Object.keys(catalogues).sort(), Object.keys(LANGUAGES).sort());
  assert.deepEqual(gapsIn(catalogues), []);
});

test("a sentence that a catalogue lacks is found, and so is a lost variable", () => {
  const page = (source) => ({ page: compile(source) });
  const gaps = gapsIn({ en: page("won = You made { $tile }.\nlost = Lost"), es: page("won = Ganaste.\nspare = Otra") });
  assert.deepEqual(gaps, ["es has other variables in won", "es lacks lost", "es has spare, which English lacks"]);
});

test("the page's modules are those of the catalogues", () => {
  for (const [path, text] of modulesOf(catalogues))
    assert.ok(readFileSync(path, "utf8") === text, "run npm run catalogues");
});

// The type checker finds the ids that the page's scripts use.
test("the coach, the labels and the lessons use messages that exist, and the coach uses all of its own", () => {
  const idsIn = (text, pattern) => [...new Set(Array.from(text.matchAll(pattern), ([, id]) => id))].sort();
  const { coach, page, screens } = catalogues.en;
  assert.deepEqual(idsIn(textOf("crates/coach/src", /\.rs$/), /say!\(\s*"([^"]+)"/g), [...coach.keys()].sort());
  const ids = [
    ...idsIn(textOf("web", /index.html/), /data-t[\w-]*="([^"]+)"/g),
    ...idsIn(textOf("web", /lessons.json/), /"(?:title|about|prompt|praise|up|down|left|right)": "([^"]+)"/g),
  ];
  assert.deepEqual(
    ids.filter((id) => !page.has(id) && !screens.has(id)),
    [],
  );
  assert.ok(ids.length > 150);
});

test("the first of the browser's languages that there is a catalogue for is used, with its numbers", async () => {
  for (const [wanted, language, points] of [
    [["", "fr-FR", "es-ES", "en"], "es", "12.345 puntos"],
    [["es-MX"], "es", "12,345 puntos"],
    [["en", "es-ES"], "en", "12,345 points"],
    [["zh-TW"], "zh-Hans", "12,345 分"],
    [["C", "en-US@posix"], "en", "12,345 points"],
    [["ja"], "en", "12,345 points"],
  ]) {
    assert.equal(await useLanguage(wanted), language);
    assert.equal(lookUp("count-point", { count: 12345 }), points);
  }
});
