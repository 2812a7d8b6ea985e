// The file of a backup. docs/formats.md describes it.

import { readText } from "../base/files.js";
import { t } from "../base/language.js";
import { decode as decodeImage } from "../look/drawing.js";
import { isIntact, MAX_NAME_LENGTH, MAX_THEME_BYTES } from "../look/theme.js";
import { isEntry } from "../practice/record-kinds.js";
import { MAX_RANK } from "../view/tile.js";

/** @import { Picture } from "../look/picture-files.js" */
/** @import { Theme } from "../look/theme.js" */
/** @import { Entry } from "../practice/record-kinds.js" */
/** @import { GameSummary } from "../store/summary.js" */

/** @typedef {{ summary: GameSummary, steps: string, times?: (number | null)[] }} SavedGame */
/** @typedef {{ id: string, summary: unknown, steps: string }} DamagedGame */

/**
 * @typedef {object} Contents
 * @property {SavedGame[]} games
 * @property {DamagedGame[]} damaged
 * @property {[key: string, score: number][]} bests
 * @property {Record<string, unknown>} settings
 * @property {Theme[]} themes
 * @property {Picture[]} pictures
 * @property {Entry[]} practice
 */

const FORMAT = "twenty48-backup";
const VERSION = 1;
/** A browser's longest string is about twice this. */
const MAX_BYTES = 256 << 20;
const TOO_LARGE = t("backup-limit", { limit: MAX_BYTES >> 20 });

/** The page stores a picture at 768 pixels on its short side, which even for a long strip of noise is less. */
const MAX_PICTURE_BYTES = 64 << 20;
/** The longest name of a file. */
const MAX_PICTURE_NAME = 255;
const MAX_SETTINGS_BYTES = 64 << 10;
/** A call takes only so many arguments. */
const BYTES_PER_CALL = 1 << 15;

/** @param {ArrayBuffer} buffer */
function toBase64(buffer) {
  let [bytes, text] = [new Uint8Array(buffer), ""];
  for (; bytes.length > 0; bytes = bytes.subarray(BYTES_PER_CALL))
    text += String.fromCharCode(...bytes.subarray(0, BYTES_PER_CALL));
  return btoa(text);
}

/** `Uint8Array.from` would first make a list, at twenty times the size. @param {string} base64 */
function fromBase64(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index)).buffer;
}

/** @param {unknown} value */
const bytesOf = (value) => JSON.stringify(value).length;

/** @param {Contents} contents */
export function encode({ pictures, ...rest }) {
  const written = pictures.map(({ rank, name, type, isPixelArt, bytes }) => ({
    rank,
    name,
    type,
    isPixelArt: isPixelArt === true,
    base64: toBase64(bytes),
  }));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...rest, pictures: written });
  if (new Blob([text]).size > MAX_BYTES) throw new Error(t("backup-too-large", { limit: TOO_LARGE }));
  return text;
}

/** What each entry of each list must be. A game's moves are left to the rules. @type {Record<string, (entry: any) => boolean>} */
const LISTS = {
  games: (game) =>
    typeof game?.summary?.id === "string" && typeof game.steps === "string" && Array.isArray(game.times ?? []),
  damaged: (game) => typeof game?.id === "string" && game.summary !== undefined && typeof game.steps === "string",
  bests: (best) => Array.isArray(best) && typeof best[0] === "string" && Number.isSafeInteger(best[1]),
  themes: isIntact,
  practice: isEntry,
  pictures: (picture) =>
    Number.isInteger(picture?.rank) &&
    picture.rank >= 1 &&
    picture.rank <= MAX_RANK &&
    typeof picture.name === "string" &&
    /^image\/(png|jpeg|webp|gif)$/.test(picture.type) &&
    typeof picture.base64 === "string",
};

/** It throws, with the cause, unless the whole file is sound. @param {File} file @returns {Promise<Contents>} */
export async function decode(file) {
  if (file.size > MAX_BYTES) throw new Error(TOO_LARGE);
  const text = await readText(file);
  const foreign = new Error(text.trim() ? t("no-backup") : t("it-is-empty"));
  let parsed;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw text.includes(FORMAT) ? new Error(t("backup-cut")) : foreign;
  }
  if (parsed?.format !== FORMAT) throw foreign;
  if (parsed.version > VERSION) throw new Error(t("backup-newer"));
  parsed.practice ??= [];
  parsed.damaged ??= [];
  for (const [name, isSound] of Object.entries(LISTS)) {
    if (!Array.isArray(parsed[name]) || !parsed[name].every(isSound))
      throw new Error(t("backup-list-damaged", { list: name }));
  }
  if (!(parsed.settings instanceof Object)) throw new Error(t("its-settings-are-damaged"));
  checkLimits(parsed);
  const pictures = [];
  for (const picture of parsed.pictures) pictures.push(await decodePicture(picture));
  return { ...parsed, pictures };
}

/** The page never writes more than these. @param {Pick<Contents, "settings" | "themes"> & { pictures: { name: string, base64: string }[] }} contents */
function checkLimits({ settings, themes, pictures }) {
  /** @type {[isBroken: boolean, limit: string][]} */
  const limits = [
    [bytesOf(settings) > MAX_SETTINGS_BYTES, t("settings-limit", { limit: MAX_SETTINGS_BYTES >> 10 })],
    [themes.some(({ name }) => [...name].length > MAX_NAME_LENGTH), t("theme-name-limit", { limit: MAX_NAME_LENGTH })],
    [themes.some((theme) => bytesOf(theme) > MAX_THEME_BYTES), t("theme-limit", { limit: MAX_THEME_BYTES >> 10 })],
    [pictures.some(({ name }) => name.length > MAX_PICTURE_NAME), t("picture-name-limit", { limit: MAX_PICTURE_NAME })],
    [
      pictures.some(({ base64 }) => 0.75 * base64.length > MAX_PICTURE_BYTES),
      t("picture-limit", { limit: MAX_PICTURE_BYTES >> 20 }),
    ],
  ];
  for (const [isBroken, limit] of limits) if (isBroken) throw new Error(limit);
}

/** @param {Omit<Picture, "bytes"> & { base64: string }} picture @returns {Promise<Picture>} */
async function decodePicture({ rank, name, type, isPixelArt, base64 }) {
  try {
    const bytes = fromBase64(base64);
    await decodeImage(new Blob([bytes], { type }));
    return { rank, name, type, isPixelArt: isPixelArt === true, bytes };
  } catch {
    throw new Error(t("backup-picture-damaged", { name }));
  }
}
