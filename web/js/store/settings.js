// The player's settings. They live in localStorage, which can be read before the first frame.

import { Topic } from "../async.js";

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
