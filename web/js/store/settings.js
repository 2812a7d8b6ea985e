// The player's settings. They live in localStorage, which can be read before the first frame.

import { Topic } from "../async.js";

/** @import { GameRequest } from "../engine/protocol.js" */

const KEY = "twenty48.settings";
const VERSION = 1;

const DEFAULTS = {
  /** Empty for the strongest. */
  player: "",
  /** By "player rowsxcolumns setting": what suits one board can take minutes on another. @type {Record<string, number>} */
  playerSettings: {},
  /** 0 is as fast as it can. */
  movesPerSecond: 8,
  showValues: false,
  /** Autoplay pauses on making the tile of this rank; 0 is never. */
  pauseAtRank: 0,
  /** For the first game, when none is saved. Later ones keep the rules in play. @type {GameRequest} */
  rules: {},
  /** Empty for a random one each game. */
  seed: "",
  /** Multiplies every animation's length. */
  tempo: 1,
  /** Empty to follow the system. */
  theme: "",
  /** By name. @type {Record<string, unknown>} */
  customThemes: {},
  pictureFit: "cover",
  pictureNumbers: true,
};

/** @typedef {typeof DEFAULTS} Values */

export class Settings {
  /** @type {Topic<Partial<Values>>} */
  changed = new Topic();
  /** @type {Topic<unknown>} */
  failed = new Topic();
  /** Unreadable settings were found, and kept under another key. @type {Topic} */
  setAside = new Topic();
  /** @type {Values} */
  values = structuredClone(DEFAULTS);

  load() {
    // Otherwise this tab would write its older list of custom themes over another tab's.
    addEventListener("storage", ({ key, newValue }) => {
      const { customThemes } = (key === KEY && parse(newValue ?? "")) || {};
      if (!customThemes) return;
      this.values = { ...this.values, customThemes };
      this.changed.publish({ customThemes });
    });
    try {
      const text = localStorage.getItem(KEY);
      const stored = text === null ? DEFAULTS : parse(text);
      if (stored) {
        this.values = { ...this.values, ...stored };
      } else {
        localStorage.setItem(`${KEY}.unreadable.${Date.now()}`, text ?? "");
        localStorage.removeItem(KEY);
        this.setAside.publish();
      }
    } catch (error) {
      this.failed.publish(error);
    }
  }

  /** @param {Partial<Values>} changes */
  set(changes) {
    this.values = { ...this.values, ...changes };
    try {
      // Only the changes are written over what is there, which another tab may have added to.
      const stored = parse(localStorage.getItem(KEY) ?? "") ?? this.values;
      localStorage.setItem(KEY, JSON.stringify({ ...stored, ...changes, version: VERSION }));
    } catch (error) {
      this.failed.publish(error);
    }
    this.changed.publish(changes);
  }
}

/** @param {unknown} value */
const shapeOf = (value) => Object.prototype.toString.call(value);

/** @param {string} text @returns {Partial<Values> | null} */
function parse(text) {
  try {
    const stored = JSON.parse(text);
    const fits = Object.entries(DEFAULTS).every(
      ([name, usual]) => !(name in stored) || shapeOf(stored[name]) === shapeOf(usual),
    );
    return stored.version === VERSION && fits ? stored : null;
  } catch {
    return null;
  }
}
