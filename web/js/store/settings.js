// The player's settings. They live in localStorage, which can be read before the first frame.

import { Topic } from "../base/async.js";

/** @import { GameRequest } from "../engine/engine.js" */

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
  /** The coach speaks up after a bad move. */
  warnings: false,
  /** Whose chances the coach states. Empty to follow the player's recent games. */
  level: "",
  /** Practice has been opened, or its lessons offered. */
  knowsPractice: false,
  /** The last choices in Practice's endgames. @type {{ board?: string, goal?: string, tiles?: string }} */
  endgame: {},
  endgameChances: false,
  /** The id of the game that is being followed from another app. A phone may end the page at any switch, and forget its address. */
  followed: "",
  /** Autoplay pauses on making the tile of this rank; 0 is never. */
  pauseAtRank: 0,
  /** For the first game, when none is saved. Later ones keep the rules in play. @type {GameRequest} */
  rules: {},
  /** Empty for a random one each game. */
  seed: "",
  /** Multiplies every animation's length. */
  tempo: 1,
  /** The clock always runs. This shows it. */
  timer: false,
  sound: false,
  vibration: false,
  /** Empty to follow the browser. */
  language: "",
  /** Whether each is open, where there is room beside the board. */
  coachDock: false,
  aiDock: false,
  /** Empty to follow the system. */
  theme: "",
  /** By name. @type {Record<string, unknown>} */
  customThemes: {},
  /** Deleted themes, replaced versions and unsaved drafts, the latest first. @type {unknown[]} */
  removedThemes: [],
  pictureFit: "cover",
  pictureNumbers: true,
};

/** @typedef {typeof DEFAULTS} Values */

/**
 * An open tab follows every other setting as other tabs change it. These bear on its own window or game: showing
 * the values would set the AI thinking about it.
 */
const NOT_SHARED = ["followed", "showValues", "coachDock", "aiDock"];

/** A backup has the themes apart, and nothing that was removed. */
const NOT_BACKED_UP = [...NOT_SHARED, "customThemes", "removedThemes"];

/** @param {[name: string, value: unknown]} setting */
const isBackedUp = ([name]) => Object.hasOwn(DEFAULTS, name) && !NOT_BACKED_UP.includes(name);

export class Settings {
  /** @type {Topic<Partial<Values>>} */
  changed = new Topic();
  /** @type {Topic<unknown>} */
  failed = new Topic();
  /** Unreadable settings were found, and kept under another key. @type {Topic} */
  setAside = new Topic();
  /** @type {Values} */
  values = structuredClone(DEFAULTS);
  /** The browser has refused these. They are tried again with the next change. @type {Partial<Values>} */
  #unstored = {};

  get isStored() {
    return Object.keys(this.#unstored).length === 0;
  }

  load() {
    addEventListener("storage", (event) => event.key === KEY && this.#follow(event));
    try {
      this.values = { ...this.values, ...this.#read() };
    } catch (error) {
      this.failed.publish(error);
    }
  }

  /** @param {Partial<Values>} changes */
  set(changes) {
    this.values = { ...this.values, ...changes };
    this.#unstored = { ...this.#unstored, ...changes };
    try {
      // Only the changes are written over what is there, which another tab may have added to.
      write({ ...this.#read(), ...this.#unstored });
      this.#unstored = {};
    } catch (error) {
      this.failed.publish(error);
    }
    this.changed.publish(changes);
  }

  /** Hears of each change to one of these. @param {(keyof Values)[]} names @param {(changes: Partial<Values>) => unknown} listener */
  watch(names, listener) {
    this.changed.subscribe((changes) => names.some((name) => name in changes) && listener(changes));
  }

  /** For a backup: those that differ from their defaults. */
  chosen() {
    /** @type {Record<string, unknown>} */
    const defaults = DEFAULTS;
    const differs = (/** @type {[string, unknown]} */ [name, value]) =>
      JSON.stringify(value) !== JSON.stringify(defaults[name]);
    return Object.fromEntries(Object.entries(this.values).filter(isBackedUp).filter(differs));
  }

  /** Takes a backup's settings, except for those that have been chosen here. @param {Record<string, unknown>} theirs */
  adopt(theirs) {
    const own = this.chosen();
    const offered = Object.entries(parse(JSON.stringify({ ...theirs, version: VERSION })).values).filter(isBackedUp);
    this.set(Object.fromEntries(offered.filter(([name]) => !(name in own))));
  }

  /** Takes up what another tab has changed. @param {StorageEvent} event */
  #follow({ oldValue, newValue }) {
    /** @type {(text: string | null) => Record<string, unknown>} */
    const valuesIn = (text) => parse(text ?? "").values;
    const [before, after] = [valuesIn(oldValue), valuesIn(newValue)];
    // The values are read afresh, as this tab may have written since the event was sent.
    const changed = Object.entries(valuesIn(localStorage.getItem(KEY))).filter(
      ([name]) => !NOT_SHARED.includes(name) && JSON.stringify(before[name]) !== JSON.stringify(after[name]),
    );
    if (changed.length === 0) return;
    const changes = Object.fromEntries(changed);
    this.values = { ...this.values, ...changes };
    this.changed.publish(changes);
  }

  /** What is stored. If any of it is unreadable, a copy is kept aside before the rest is written back. */
  #read() {
    const text = localStorage.getItem(KEY);
    if (text === null) return {};
    const { values, isWhole } = parse(text);
    if (!isWhole) {
      localStorage.setItem(`${KEY}.unreadable.${Date.now()}`, text);
      write(values);
      this.setAside.publish();
    }
    return values;
  }
}

/** It is needed first, since loading the rest may give cause for a notice. */
export function storedLanguage() {
  try {
    return parse(localStorage.getItem(KEY) ?? "").values.language ?? "";
  } catch {
    return "";
  }
}

/** Only what the player has chosen is stored, so that a later release can change a default. @param {Partial<Values>} values */
const write = (values) => localStorage.setItem(KEY, JSON.stringify({ ...values, version: VERSION }));

/** @param {unknown} value */
const shapeOf = (value) => Object.prototype.toString.call(value);

/** @param {string} text @returns {{ values: Partial<Values>, isWhole: boolean }} */
function parse(text) {
  try {
    const { version, ...values } = JSON.parse(text);
    if (version !== VERSION) return { values: {}, isWhole: false };
    const misfits = Object.entries(DEFAULTS).filter(
      ([name, usual]) => name in values && shapeOf(values[name]) !== shapeOf(usual),
    );
    for (const [name] of misfits) delete values[name];
    return { values, isWhole: misfits.length === 0 };
  } catch {
    return { values: {}, isWhole: false };
  }
}
