// Whose chances the coach states: the level that the player has set, or else that of their recent games and the board.

import { isClassic } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { isPlayersOwn } from "../store/summary.js";
import { isFinished, resultsOf } from "./results.js";

/** @import { Level, LevelFacts } from "../engine/protocol.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { Game } from "./game.js" */
/** @import { Library } from "./library.js" */
/** @import { Result } from "./results.js" */
/** @import { Session } from "./session.js" */

const RECENT_GAMES = 7;
/** Until the player has finished a game of their own. @type {Level} */
const FIRST_LEVEL = "casual";

export class CoachLevel {
  /** @type {Promise<Level> | null} */
  #recent = null;
  all = engine.describe({ rows: 4, columns: 4 }).then(({ levels }) => levels);
  #library;
  #settings;

  /** @param {Session} session @param {Library} library @param {Settings} settings */
  constructor(session, library, settings) {
    this.#library = library;
    this.#settings = settings;
    session.changed.subscribe(({ cause }) => (cause === "open" || session.game.state.over) && (this.#recent = null));
  }

  /** The automatic level rises to one that could have reached the board. @param {number[]} cells */
  async on(cells) {
    const chosen = await this.#chosen();
    if (chosen) return chosen;
    const recent = await (this.#recent ??= this.#ofRecentGames());
    const isReached = (/** @type {LevelFacts} */ { name, tellingRank }) =>
      name === recent || Math.max(...cells) >= tellingRank;
    return (await this.all).findLast(isReached)?.name ?? recent;
  }

  /** For a review. Null for a game that may be somebody else's or the AI's, which gets the level that fits it. @param {Game} game */
  async of(game) {
    return isPlayersOwn(game) ? this.on(game.state.cells) : this.#chosen();
  }

  async #chosen() {
    return (await this.all).find(({ name }) => name === this.#settings.values.level)?.name ?? null;
  }

  async #ofRecentGames() {
    // Any game with a hint in it may have been played by the AI.
    const isTelling = (/** @type {Result} */ game) =>
      isFinished(game) && game.state.over && isClassic(game.setup) && !game.help.ai;
    const scores = resultsOf(await this.#library.summaries(), isTelling).map(({ state }) => state.score);
    const recent = scores.slice(0, RECENT_GAMES).sort((a, b) => a - b);
    const median = recent[recent.length >> 1] ?? -1;
    return (await this.all).findLast(({ leastUsualScore }) => median >= leastUsualScore)?.name ?? FIRST_LEVEL;
  }
}
