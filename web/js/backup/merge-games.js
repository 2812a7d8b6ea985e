// Adds a backup's games to those that are stored, without a second copy of any.

import { Game, randomId } from "../game/game.js";
import * as games from "../store/games.js";
import { openingOf } from "../store/summary.js";

/** @import { Library } from "../game/library.js" */
/** @import { SavedGame } from "./file.js" */

/** @typedef {"added" | "known" | "damaged"} Outcome */
/** The steps of the stored games that have the same rules, seed and first board, by id. @typedef {Map<string, string>} Relatives */

/** @param {SavedGame[]} incoming @param {Library} library @returns {Promise<Record<Outcome, number>>} */
export async function mergeGames(incoming, library) {
  const stored = await library.summaries();
  const openings = new Set(incoming.map(({ summary }) => summary.setup && openingOf(summary)));
  /** @type {Map<string, Relatives>} */
  const byOpening = new Map();
  for (const summary of stored.filter((summary) => openings.has(openingOf(summary)))) {
    const relatives = byOpening.get(openingOf(summary)) ?? new Map();
    byOpening.set(openingOf(summary), relatives.set(summary.id, (await games.read(summary.id)).steps));
  }
  const counts = { added: 0, known: 0, damaged: 0 };
  for (const { summary, steps } of incoming) {
    const isDated = Number.isFinite(new Date(summary.updated).getTime());
    const game = isDated && (await Game.restore(summary, steps).catch(() => null));
    counts[game ? await mergeGame(game, steps, byOpening.get(openingOf(game)) ?? new Map(), library) : "damaged"]++;
  }
  return counts;
}

/**
 * A game that was played on elsewhere takes the place of its earlier self. If it was played on in both places, both are kept.
 * @param {Game} game @param {string} steps @param {Relatives} relatives @param {Library} library
 * @returns {Promise<Outcome>}
 */
async function mergeGame(game, steps, relatives, library) {
  const namesake = await games.read(game.id);
  const holdsIt = (/** @type {string} */ other) => (namesake.summary ? other.startsWith(steps) : other === steps);
  const [twin] = [...relatives].find(([, other]) => holdsIt(other)) ?? [];
  if (twin && game.isClaimed) await library.claim(twin, true);
  if (twin) return "known";
  const earlier = relatives.has(game.id) && steps.startsWith(namesake.steps) ? namesake.summary : undefined;
  if (namesake.summary && !earlier) game.id = randomId();
  if (earlier) game.help = { ai: game.help.ai || earlier.help.ai, undo: game.help.undo || earlier.help.undo };
  game.isClaimed ||= earlier?.isClaimed === true;
  const write = () =>
    games.write({
      summary: game.summary(game.nextStamp()),
      follows: earlier ? [earlier.stamp] : [],
      firstChunk: 0,
      chunks: game.steps.chunks,
    });
  if ((await write()) === "changed") {
    game.id = randomId();
    await write();
  }
  return "added";
}
