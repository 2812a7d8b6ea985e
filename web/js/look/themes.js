// The themes on offer, and the one in force.

import { make } from "../base/dom.js";
import { latestDistinct } from "./removed.js";
import { isIntact, themeCss } from "./theme.js";

/** @import { Settings } from "../store/settings.js" */
/** @import { Theme } from "./theme.js" */

/** @typedef {{ theme: Theme, cause: "deleted" | "replaced" | "unsaved" }} RemovedTheme */

const BUILT_IN = ["classic", "tokyo-night", "dracula", "tortoise", "high-contrast"];
const CUSTOM_PREFIX = "custom:";

const wantsDark = matchMedia("(prefers-color-scheme: dark)");
const wantsContrast = matchMedia("(prefers-contrast: more)");

/** JSON with sorted keys, since the engine and the theme files order them differently. @param {unknown} value */
const canonical = (value) =>
  JSON.stringify(value, (_, part) => (part instanceof Object ? Object.fromEntries(Object.entries(part).sort()) : part));

/** @param {unknown} a @param {unknown} b */
export const isSameTheme = (a, b) => canonical(a) === canonical(b);

export class Themes {
  /** @type {Map<string, Theme>} */
  #builtIn = new Map();
  /** The editor's draft, which shows in place of the chosen theme. @type {Theme | null} */
  #preview = null;
  #style = document.head.appendChild(make("style"));
  #settings;

  /** @param {Settings} settings */
  constructor(settings) {
    this.#settings = settings;
  }

  async fetch() {
    const read = async (/** @type {string} */ id) => {
      const response = await fetch(new URL(`../../themes/${id}.json`, import.meta.url));
      return /** @type {const} */ ([id, await response.json()]);
    };
    this.#builtIn = new Map(await Promise.all(BUILT_IN.map(read)));
  }

  /** Once the settings are loaded. */
  start() {
    wantsDark.onchange = wantsContrast.onchange = () => this.#apply();
    this.#settings.watch(["theme", "customThemes"], () => this.#apply());
    this.#apply();
  }

  /** By id. A stored theme that is damaged is left out, but stays stored. */
  get all() {
    const all = new Map(this.#builtIn);
    for (const [name, stored] of Object.entries(this.#settings.values.customThemes)) {
      if (isIntact(stored)) all.set(CUSTOM_PREFIX + name, stored);
    }
    return all;
  }

  get custom() {
    return Object.values(this.#settings.values.customThemes).filter(isIntact);
  }

  /** The latest first. @returns {RemovedTheme[]} */
  get removed() {
    return /** @type {RemovedTheme[]} */ (this.#settings.values.removedThemes).filter((kept) => isIntact(kept?.theme));
  }

  get current() {
    const system = wantsContrast.matches ? "high-contrast" : wantsDark.matches ? "tokyo-night" : "classic";
    return this.all.get(this.#settings.values.theme) ?? /** @type {Theme} */ (this.#builtIn.get(system));
  }

  get isCustom() {
    return this.#settings.values.theme.startsWith(CUSTOM_PREFIX) && this.all.has(this.#settings.values.theme);
  }

  /** @param {Theme | null} theme */
  preview(theme) {
    this.#preview = theme;
    this.#apply();
  }

  /**
   * Stores a custom theme and chooses it. If its name is taken it gets another, unless it is to replace that theme.
   * @param {Theme} theme
   */
  add(theme, { replace = false } = {}) {
    const others = this.#customExcept(replace ? theme.name : undefined);
    const name = this.#freeName(theme.name, others);
    const removed = this.#removedWith(this.all.get(CUSTOM_PREFIX + name), "replaced");
    this.#settings.set({
      customThemes: { ...others, [name]: { ...theme, name } },
      removedThemes: removed.filter((other) => !isSameTheme(other.theme, theme)),
      theme: CUSTOM_PREFIX + name,
    });
  }

  /** Chooses it, and first stores it unless it is here already. @param {Theme} theme */
  use(theme) {
    const twin = this.#twinOf(theme);
    if (twin) this.#settings.set({ theme: CUSTOM_PREFIX + twin.name });
    else this.add(theme);
  }

  /** Under whatever name. @param {Theme} theme */
  #twinOf(theme) {
    return this.custom.find((other) => isSameTheme({ ...other, name: theme.name }, theme));
  }

  /** Stores those that are not here already, and says how many. @param {Theme[]} themes */
  merge(themes) {
    const fresh = themes.filter((theme) => !this.#twinOf(theme));
    const customThemes = fresh.reduce((others, theme) => {
      const name = this.#freeName(theme.name, others);
      return { ...others, [name]: { ...theme, name } };
    }, this.#customExcept());
    if (fresh.length > 0) this.#settings.set({ customThemes });
    return fresh.length;
  }

  /** @param {Theme} theme */
  remove(theme) {
    const removedThemes = this.#removedWith(theme, "deleted");
    this.#settings.set({ customThemes: this.#customExcept(theme.name), removedThemes, theme: "" });
  }

  /** @param {Theme} draft */
  keepUnsaved(draft) {
    this.#settings.set({ removedThemes: this.#removedWith(draft, "unsaved") });
  }

  eraseRemoved() {
    this.#settings.set({ removedThemes: [] });
  }

  /** @param {Theme | undefined} theme @param {RemovedTheme["cause"]} cause */
  #removedWith(theme, cause) {
    if (!theme) return this.removed;
    return latestDistinct([{ theme, cause }, ...this.removed], (a, b) => isSameTheme(a.theme, b.theme));
  }

  /** @param {string} wanted @param {Record<string, unknown>} others */
  #freeName(wanted, others) {
    const taken = new Set([...Object.keys(others), ...[...this.#builtIn.values()].map(({ name }) => name)]);
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted.slice(0, 34)} ${copy}`;
    return name;
  }

  /** @param {string} [name] */
  #customExcept(name) {
    return Object.fromEntries(Object.entries(this.#settings.values.customThemes).filter(([other]) => other !== name));
  }

  #apply() {
    const theme = this.#preview ?? this.current;
    this.#style.textContent = themeCss(theme);
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", theme.colors.page);
  }
}
