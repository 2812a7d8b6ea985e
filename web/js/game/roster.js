// The players that the engine offers for the board in play, and the settings chosen for them.

import { Topic } from "../base/async.js";
import { sizeOf } from "../engine/boards.js";
import * as engine from "../engine/engine.js";

/** @import { Thinker } from "../engine/engine.js" */
/** @import { Description, Player, PlayerSetting } from "../engine/protocol.js" */
/** @import { Settings } from "../store/settings.js" */
/** @import { Session } from "./session.js" */

export class Roster {
  /** The server has been started again with other players. @type {Topic} */
  changed = new Topic();
  /** @type {Map<string, Promise<Description>>} */
  #bySize = new Map();
  /** Whoever starts the page with a guest has come to watch it. That is never saved as a choice. */
  #prefersGuest = true;
  #session;
  #settings;

  /** @param {Session} session @param {Settings} settings */
  constructor(session, settings) {
    this.#session = session;
    this.#settings = settings;
    engine.connection.changed.subscribe((up) => up && this.refresh());
    addEventListener("focus", () => this.refresh());
  }

  get #size() {
    return sizeOf(this.#session.game.setup);
  }

  description() {
    const description = this.#bySize.get(this.#size) ?? engine.describe(this.#session.game.setup);
    this.#bySize.set(this.#size, description);
    description.catch(() => this.#bySize.clear());
    return description;
  }

  async chosen() {
    const { players } = await this.description();
    const guest = this.#prefersGuest ? players.find(({ needs }) => needs === "guest") : undefined;
    return (
      guest ?? players.find(({ name }) => name === this.#settings.values.player) ?? /** @type {Player} */ (players[0])
    );
  }

  /** @param {string} name */
  pick(name) {
    this.#prefersGuest = name === "guest";
    if (!this.#prefersGuest) this.#settings.set({ player: name });
  }

  /** A guest may have come, or taken the last one's place. */
  async refresh() {
    const spelt = async () => JSON.stringify((await this.description()).players);
    const before = await spelt();
    this.#bySize.clear();
    if ((await spelt()) !== before) this.changed.publish();
  }

  /** @param {Player} player @param {PlayerSetting} setting */
  valueOf(player, setting) {
    return this.#settings.values.playerSettings[this.#key(player, setting)] ?? setting.default;
  }

  /** @param {Player} player @param {[PlayerSetting, number][]} values */
  choose(player, values) {
    const playerSettings = { ...this.#settings.values.playerSettings };
    for (const [setting, value] of values) {
      // A default is not stored, so that a later release can improve it.
      if (value === setting.default) delete playerSettings[this.#key(player, setting)];
      else playerSettings[this.#key(player, setting)] = value;
    }
    this.#settings.set({ playerSettings });
  }

  /** @returns {Promise<Thinker>} */
  async thinker() {
    const player = await this.chosen();
    return { player, settings: player.settings.map((setting) => [setting.name, this.valueOf(player, setting)]) };
  }

  /** @param {Player} player @param {PlayerSetting} setting */
  #key(player, setting) {
    return `${player.name} ${this.#size} ${setting.name}`;
  }
}
