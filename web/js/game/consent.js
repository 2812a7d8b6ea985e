// Nothing helps in a game that the player has played alone, until they have said that it may.

import { Topic } from "../base/async.js";
import { isHelped } from "../store/summary.js";
import { dayOf } from "./daily.js";

/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Question
 * @property {() => void} agree
 * @property {string} [setting] The setting that would help, if the player has not just asked for help.
 */

export class Consent {
  /** @type {Topic<Question>} */
  asked = new Topic();
  /** The ids of games. @type {Set<string>} */
  #given = new Set();
  /** Whether a setting may help in a game, by the two names. Once it is here, the player is not asked again. @type {Map<string, boolean>} */
  #forSettings = new Map();
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Whether help may be shown now. If not, it asks. @param {() => unknown} retry It is run if the player agrees. @param {string} [setting] */
  allows(retry, setting) {
    const { game, hasSeenHelp } = this.#session;
    const key = `${setting} ${game.id}`;
    if (isHelped(game) || hasSeenHelp || this.#given.has(game.id) || this.#forSettings.get(key)) return true;
    // A game that begins with a setting on is meant to have it. The daily game has a streak at stake from its start.
    const hasNothingToLose = game.steps.count === 0 && !dayOf(game);
    const isNew = !this.#forSettings.has(key);
    if (setting) this.#forSettings.set(key, hasNothingToLose);
    if (hasNothingToLose) return true;
    const agree = () => {
      this.#given.add(game.id);
      if (this.#session.game.id === game.id) retry();
    };
    if (isNew && !game.state.over) this.asked.publish({ agree, setting });
    return game.state.over;
  }
}
