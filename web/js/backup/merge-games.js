// Adds a backup's games to those that are stored, without a second copy of any.

import { Game } from "../game/game.js";
import { Steps } from "../game/steps.js";
import * as games from "../store/games.js";
import { looksWhole, marksOf, openingOf, unionOf } from "../store/summary.js";

/** @import { Library } from "../game/library.js" */
/** @import { DamagedGame, SavedGame } from "./file.js" */

/** @typedef {"added" | "known" | "damaged"} Outcome */
/** The steps of the stored games that have the same rules, seed and first board, by id. @typedef {Map<string, string>} Relatives */

/** @param {SavedGame[]} incoming @param {Library} library @returns {Promise<Record<Outcome, number>>} */
export async function mergeGames(incoming, library) {
  const listed = await library.list();
  const stored = listed.flatMap(({ summary }) => summary ?? []);
  const damaged = new Set(listed.flatMap(({ id, summary }) => (summary ? [] : [id])));
  const openings = new Set(incoming.map(({ summary }) => summary.setup && openingOf(summary)));
  /** @type {Map<string, Relatives>} */
  const byOpening = new Map();
  for (const summary of stored.filter((summary) => openings.has(openingOf(summary)))) {
    const relatives = byOpening.get(openingOf(summary)) ?? new Map();
    byOpening.set(openingOf(summary), relatives.set(summary.id, (await games.read(summary.id)).steps));
  }
  const counts = { added: 0, known: 0, damaged: 0 };
  for (const { summary, steps, times } of incoming) {
    const game = looksWhole(summary) && (await Game.restore(summary, steps, times).catch(() => null));
    const relatives = (game && byOpening.get(openingOf(game))) || new Map();
    counts[game ? await mergeGame(game, steps, { relatives, damaged }, library) : "damaged"]++;
  }
  return counts;
}

/** They stay as they were found. It counts those that are new. @param {DamagedGame[]} incoming */
export async function mergeDamaged(incoming) {
  let added = 0;
  for (const { id, summary, steps } of incoming)
    added += Number(await games.keepDamaged(id, summary, new Steps(steps).chunks));
  return added;
}

/**
 * A game that was played on elsewhere takes the place of its earlier self. If it was played on in both places, both are
 * kept. Another tab may be restoring the same backup, so each choice rests on a fresh look, and no id is random.
 * @param {Game} game @param {string} steps @param {{ relatives: Relatives, damaged: Set<string> }} stored @param {Library} library
 * @returns {Promise<Outcome>}
 */
async function mergeGame(game, steps, { relatives, damaged }, library) {
  for (;;) {
    const { summary, steps: storedSteps } = await games.read(game.id);
    const isSelf = looksWhole(summary) && !damaged.has(game.id) && openingOf(summary) === openingOf(game);
    const holdsIt = (/** @type {string} */ other) => (summary ? other.startsWith(steps) : other === steps);
    const [twin] =
      isSelf && holdsIt(storedSteps) ? [game.id] : ([...relatives].find(([, other]) => holdsIt(other)) ?? []);
    if (twin && game.isClaimed) await library.claim(twin, true);
    if (twin) await library.enrich(twin, game);
    if (twin) return "known";
    const earlier = isSelf && steps.startsWith(storedSteps) ? summary : undefined;
    if (summary !== undefined && !earlier) {
      game.id += "-b";
      continue;
    }
    if (earlier) {
      game.help = { ai: game.help.ai || earlier.help.ai, undo: game.help.undo || earlier.help.undo };
      const { splits } = game.marks;
      const variations = unionOf(marksOf(earlier).variations, game.marks.variations);
      game.marks = {
        ...game.marks,
        ...marksOf(earlier),
        ...(splits && { splits }),
        ...(variations.length > 0 && { variations }),
      };
    }
    const revision = {
      summary: game.summary(game.nextStamp()),
      follows: earlier ? [earlier.stamp] : [],
      firstChunk: 0,
      chunks: game.steps.chunks,
      times: game.milliseconds,
    };
    if ((await games.write(revision)) === "written") return "added";
  }
}
