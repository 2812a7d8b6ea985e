import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { contrast } from "../../web/js/look/theme.js";

test("contrast is WCAG's", () => assert.equal(contrast("#776e65", "#eee4da").toFixed(1), "4.0"));

for (const name of ["tokyo-night", "dracula", "tortoise", "high-contrast"]) {
  test(`in ${name}, every number has a contrast of 4.5 to 1`, () => {
    const { tiles } = JSON.parse(readFileSync(`web/themes/${name}.json`, "utf8"));
    const faint = Object.keys(tiles).filter((value) => contrast(tiles[value].text, tiles[value].background) < 4.5);
    assert.deepEqual(faint, []);
  });
}
