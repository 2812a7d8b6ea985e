// The CSS that a theme comes to. The engine reads theme files, and docs/formats.md has their format.

import { MAX_RANK, valueOf } from "../view/tile.js";

/** @import { Theme as Checked, Tile } from "../engine/protocol.js" */

export const COLOR_NAMES = /** @type {const} */ ([
  "page",
  "text",
  "board",
  "cell",
  "score",
  "scoreLabel",
  "button",
  "buttonText",
  "loseVeil",
  "loseText",
  "winVeil",
  "winText",
]);

/** @typedef {(typeof COLOR_NAMES)[number]} ColorName */
/** @typedef {Checked & { colors: Record<ColorName, string> & { glow?: string, outline?: string } }} Theme */

export const MAX_NAME_LENGTH = 40;
export const MAX_THEME_BYTES = 64 << 10;
/** Tiles past the last one listed repeat this many of the last colours. */
const REPEATING_TILES = 9;

/** Whether a theme has come out of storage undamaged, so that only colours reach CSS. @param {any} theme @returns {theme is Theme} */
export function isIntact(theme) {
  const tiles = Object.keys(theme?.tiles ?? {}).map((_, index) => theme.tiles[valueOf(index + 1)]);
  const page = [...COLOR_NAMES, ...Object.keys(theme?.colors ?? {})].map((name) => theme?.colors?.[name]);
  const colors = [...page, ...tiles.flatMap((tile) => [tile?.background, tile?.text])];
  const shares = [theme?.veilOpacity, ...tiles.map((tile) => tile?.glow ?? 0)];
  const hasShares = shares.every((share) => typeof share === "number" && share >= 0 && share <= 1);
  return (
    typeof theme?.name === "string" &&
    hasShares &&
    tiles.length > 0 &&
    colors.every((color) => /^#[\da-f]{6}$/.test(color))
  );
}

/** WCAG's relative luminance. @param {string} color */
function luminance(color) {
  const linear = (/** @type {number} */ at) => {
    const channel = Number.parseInt(color.slice(at, at + 2), 16) / 255;
    return channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
}

/** WCAG's contrast ratio, from 1 to 21. @param {string} a @param {string} b */
export function contrast(a, b) {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** WCAG's floor for large text. */
const READABLE = 3;

/** @param {string} text @param {string} background */
export const isFaint = (text, background) => contrast(text, background) < READABLE;

/** Black or white stands in for a faint colour. @param {string} text @param {string} background */
function readable(text, background) {
  if (!isFaint(text, background)) return text;
  return contrast("#000000", background) > contrast("#ffffff", background) ? "#000000" : "#ffffff";
}

/** @param {string} color @param {number} opacity */
const faded = (color, opacity) =>
  color +
  Math.round(opacity * 255)
    .toString(16)
    .padStart(2, "0");

/** @param {Theme} theme */
export function themeCss({ colors: chosen, veilOpacity, tiles }) {
  // No theme may hide the controls that lead out of it.
  const text = readable(chosen.text, chosen.page);
  const colors = { ...chosen, text, buttonText: readable(chosen.buttonText, chosen.button) };
  const page = COLOR_NAMES.map((name) => {
    const value = name.endsWith("Veil") ? faded(colors[name], veilOpacity) : colors[name];
    return `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}: ${value};`;
  });
  const scheme = luminance(colors.page) < luminance(colors.text) ? "dark" : "light";
  const rules = [`:root { color-scheme: ${scheme}; ${page.join(" ")} }`];

  const listed = Object.keys(tiles).length;
  const period = Math.min(listed, REPEATING_TILES);
  for (let rank = 1; rank <= MAX_RANK; rank++) {
    const source = rank <= listed ? rank : listed - period + 1 + ((rank - listed - 1) % period);
    const { background, text, glow } = /** @type {Tile} */ (tiles[valueOf(source)]);
    const halo = `0 0 calc(0.28 * var(--side)) calc(0.094 * var(--side)) ${faded(colors.glow ?? background, glow ?? 0)}`;
    const shadows = glow ? [halo, `inset 0 0 0 1px ${faded("#ffffff", 0.6 * glow)}`] : [];
    if (colors.outline) shadows.unshift(`inset 0 0 0 2px ${colors.outline}`);
    rules.push(`.rank-${rank} { --tile: ${background}; --tile-text: ${text}; --glow: ${shadows.join() || "none"}; }`);
  }
  return rules.join("\n");
}
