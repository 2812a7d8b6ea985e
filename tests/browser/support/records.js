import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { twenty48 } from "./binary.js";

/** One game of the native arena, with the text that `--record` wrote. */
export function arenaGame(options) {
  const folder = mkdtempSync(path.join(tmpdir(), "twenty48-"));
  const arena = JSON.parse(twenty48("arena", "--json", "--games", "1", "--record", folder, ...options.split(" ")));
  const text = readFileSync(path.join(folder, readdirSync(folder)[0]), "utf8");
  rmSync(folder, { recursive: true });
  return { text, score: arena.scores[0], moves: arena.moves };
}
