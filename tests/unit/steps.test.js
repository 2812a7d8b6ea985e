import assert from "node:assert/strict";
import { test } from "node:test";

import { Steps } from "../../web/js/game/steps.js";

/** Three characters for each move, and no two alike. */
const moves = (from, to) =>
  Array.from({ length: to - from }, (_, index) => (from + index).toString(36).padStart(3, "0")).join("");

test("moves can be read and cut off on either side of a chunk's end", () => {
  for (const count of [0, 30, 1023, 1024, 1025, 2048]) {
    const steps = new Steps(moves(0, 2100));
    assert.equal(steps.slice(count, count + 40), moves(count, count + 40));
    steps.truncate(count);
    steps.append("new");
    assert.equal(steps.count, count + 1);
    assert.equal(steps.chunks.join(""), `${moves(0, count)}new`);
  }
});

test("a save rewrites only the end of a long game", () => {
  const steps = new Steps(moves(0, 5000));
  assert.equal(steps.takeChanges(), 0);
  steps.append("new");
  assert.equal(steps.takeChanges(), 4);
  steps.truncate(3500);
  assert.ok([2, 3].includes(steps.takeChanges()));
});
