// Whose chances the coach states: the level that the player has set, or else that of their recent games and the board.

import { Topic } from "../base/async.js";
import { make } from "../base/dom.js";
import { capitalised } from "../base/words.js";
import { isClassic } from "../engine/boards.js";
import * as engine from "../engine/engine.js";
import { isPlayersOwn } from "../store/summary.js";
import { bindSetting } from "../view/controls.js";

/** @import { Level, LevelFacts } from "../engine/protocol.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Library } from "../game/library.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Settings } from "../store/settings.js" */

const RECENT_GAMES = 7;
/** Until the player has finished a game of their own. @type {Level} */
const FIRST_LEVEL = "casual";

export class CoachLevel {
  /** The player has set another. @type {Topic} */
  changed = new Topic();
  /** @type {Promise<Level> | null} */
  #recent = null;
  #levels = engine.describe({ rows: 4, columns: 4 }).then(({ levels }) => levels);
  #library;
  #settings;

  /** @param {HTMLSelectElement[]} selects @param {Session} session @param {Library} library @param {Settings} settings */
  constructor(selects, session, library, settings) {
    this.#library = library;
    this.#settings = settings;
    session.changed.subscribe(({ cause }) => (cause === "open" || session.game.state.over) && (this.#recent = null));
    settings.changed.subscribe((changes) => "level" in changes && this.changed.publish());
    void this.#levels.then((levels) => {
      for (const select of selects) {
        const options = levels.map(({ name, summary }) =>
          make("option", { value: name, title: summary }, capitalised(name)),
        );
        select.append(new Option("Automatic", ""), ...options);
        bindSetting(select, settings, "level");
      }
    });
  }

  /** The automatic level rises to one that could have reached the board. @param {number[]} cells */
  async on(cells) {
    const chosen = await this.#chosen();
    if (chosen) return chosen;
    const recent = await (this.#recent ??= this.#ofRecentGames());
    const isReached = (/** @type {LevelFacts} */ { name, tellingRank }) =>
      name === recent || Math.max(...cells) >= tellingRank;
    return (await this.#levels).findLast(isReached)?.name ?? recent;
  }

  /** For a review. Null for a game that may be somebody else's or the AI's, which gets the level that fits it. @param {Game} game */
  async of(game) {
    return isPlayersOwn(game) ? this.on(game.state.cells) : this.#chosen();
  }

  async #chosen() {
    return (await this.#levels).find(({ name }) => name === this.#settings.values.level)?.name ?? null;
  }

  async #ofRecentGames() {
    // Any game with a hint in it may have been played by the AI.
    const scores = (await this.#library.summaries())
      .filter((game) => game.state.over && isClassic(game.setup) && isPlayersOwn(game) && !game.help.ai)
      .map(({ state }) => state.score);
    const recent = scores.slice(0, RECENT_GAMES).sort((a, b) => a - b);
    const median = recent[recent.length >> 1] ?? -1;
    return (await this.#levels).findLast(({ leastUsualScore }) => median >= leastUsualScore)?.name ?? FIRST_LEVEL;
  }
}
