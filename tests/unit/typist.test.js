import assert from "node:assert/strict";
import { test } from "node:test";

import { loadCatalogue, useLanguage } from "../../web/js/base/language.js";
import { Typist } from "../../web/js/solver/typist.js";

await useLanguage(["en"]);
await loadCatalogue("screens");

/** Types into an empty 3×3 grid. */
function type(keys) {
  const cells = Array(9).fill(0);
  const typist = new Typist(cells, 3, 0);
  for (const key of keys) typist.press(key === "\n" ? "Enter" : key);
  return { tiles: cells.map((rank) => rank && 2 ** rank).join(" "), fault: typist.fault };
}

for (const keys of [
  "2, 4, 8, 1024, 0, 16, 0, 0, 256",
  "2 4 8/1024 0 16/0 0 256",
  "2 4 8/1k 0 16/0 0 256",
  "2 4 8 / 1024 . 16 / _ x 256 ",
  "2 4 8 \n1024  -  16\n\n0 0 256\n",
  "2,4,8\n1024,,16\n,,256",
  "2;4;8/1024;;16/;0;256",
  "|2|4|8|\n|1024||16|\n| | |256|",
  "[[2, 4, 8], [1024, 0, 16], [0, 0, 256]]",
  "2\n4\n8\n1024\n0\n16\n0\n0\n256",
]) {
  test(`${JSON.stringify(keys)} gives the board as typed`, () =>
    assert.deepEqual(type(keys), { tiles: "2 4 8 1024 0 16 0 0 256", fault: "" }));
}

for (const [keys, fault] of [
  ["2 265 4", '"265" is not a tile'],
  ["16k 33K 66k 1M 17k", '"17k" is not a tile'],
  ["2 1042", '"1042" is not a tile'],
  ["2 10 4", '"10" is not a tile'],
  ["2 4/8 16 32", "row 1 ends after 2 cells, but the board has 3 columns"],
  ["2 2 2 2 2 2 2 2 2 4", "the board has only 9 cells"],
]) {
  test(`"${keys}" is refused`, () => assert.equal(type(keys).fault, fault));
}
