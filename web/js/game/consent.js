// Nothing helps in a game that the player has played alone, until they have said that it may.

import { Topic } from "../base/async.js";
import { isHelped } from "../store/summary.js";
import { dayOf } from "./daily.js";
import { isDoneWithoutAi } from "./results.js";

/** @import { Settings } from "../store/settings.js" */
/** @import { Session } from "./session.js" */

/** @typedef {"showValues" | "warnings"} HelpingSetting */

/**
 * @typedef {object} Question
 * @property {() => void} agree
 * @property {boolean} costsStreak
 * @property {HelpingSetting} [setting] The setting that would help, if the player has not just asked for help.
 */

export class Consent {
  /** @type {Topic<Question>} */
  asked = new Topic();
  /** The ids of games. @type {Set<string>} */
  #given = new Set();
  /** Whether a setting may help, by the game's id. The player is asked once. @type {Record<HelpingSetting, Map<string, boolean>>} */
  #bySetting = { showValues: new Map(), warnings: new Map() };
  #session;

  /** @param {Session} session @param {Settings} settings */
  constructor(session, settings) {
    this.#session = session;
    for (const [name, answers] of Object.entries(this.#bySetting))
      settings.changed.subscribe((changes) => name in changes && answers.clear());
  }

  /** Whether help may be shown now. If not, it asks. @param {(() => unknown) | null} retry It is run if the player agrees. Null if the player has not asked for help. @param {HelpingSetting} [setting] */
  allows(retry, setting) {
    const { game } = this.#session;
    if (game.help.ai || game.marks.hasSeenHelp || this.#given.has(game.id)) return true;
    const costsStreak = dayOf(game) !== null && !isDoneWithoutAi(game.summary(""));
    if (isHelped(game) && !costsStreak) return true;
    const answers = setting && this.#bySetting[setting];
    if (answers?.has(game.id)) return answers.get(game.id) === true;
    // No help can change a game that is over.
    if (game.state.over) return !setting;
    // A game that begins with a setting on is meant to have it.
    const hasNothingToLose = game.steps.count === 0 && !costsStreak;
    answers?.set(game.id, hasNothingToLose);
    const agree = () => {
      if (answers) answers.set(game.id, true);
      else this.#given.add(game.id);
      if (this.#session.game.id === game.id) retry?.();
    };
    if (!hasNothingToLose && retry) this.asked.publish({ agree, costsStreak, setting });
    return hasNothingToLose && retry !== null;
  }
}
