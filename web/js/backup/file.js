// The file of a backup. docs/formats.md describes it.

import { readText } from "../base/files.js";
import { isIntact } from "../look/theme.js";
import { isEntry } from "../practice/record-kinds.js";
import { MAX_RANK } from "../view/tile.js";

/** @import { Picture } from "../look/picture-files.js" */
/** @import { Theme } from "../look/theme.js" */
/** @import { Entry } from "../practice/record-kinds.js" */
/** @import { GameSummary } from "../store/summary.js" */

/** @typedef {{ summary: GameSummary, steps: string }} SavedGame */

/**
 * @typedef {object} Contents
 * @property {SavedGame[]} games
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
const TOO_LARGE = `a backup is at most ${MAX_BYTES >> 20} MiB`;

/** @param {ArrayBuffer} bytes */
const toBase64 = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;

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
  if (new Blob([text]).size > MAX_BYTES) throw new Error(`${TOO_LARGE}: export and delete the longest games`);
  return text;
}

/** What each entry of each list must be. A game's moves are left to the rules. @type {Record<string, (entry: any) => boolean>} */
const LISTS = {
  games: (game) => typeof game?.summary?.id === "string" && typeof game.steps === "string",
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
  const foreign = new Error(text.trim() ? "it is not a backup of twenty48" : "it is empty");
  let parsed;
  try {
    parsed = JSON.parse(text);
  } catch {
    throw text.includes(FORMAT) ? new Error("it is cut short or damaged") : foreign;
  }
  if (parsed?.format !== FORMAT) throw foreign;
  if (parsed.version > VERSION) throw new Error("it needs a newer twenty48");
  parsed.practice ??= [];
  for (const [name, isSound] of Object.entries(LISTS)) {
    if (!Array.isArray(parsed[name]) || !parsed[name].every(isSound))
      throw new Error(`its ${name === "practice" ? "practice records" : name} are damaged`);
  }
  if (!(parsed.settings instanceof Object)) throw new Error("its settings are damaged");
  return { ...parsed, pictures: parsed.pictures.map(decodePicture) };
}

/** @param {Omit<Picture, "bytes"> & { base64: string }} picture @returns {Picture} */
function decodePicture({ rank, name, type, isPixelArt, base64 }) {
  try {
    return { rank, name, type, isPixelArt: isPixelArt === true, bytes: fromBase64(base64) };
  } catch {
    throw new Error("its pictures are damaged");
  }
}
