// What the page asks of the browser around it. The desktop app has its own module in this one's place.

import { make } from "./base/dom.js";
import { chooseFilesWith } from "./base/files.js";

/** @typedef {{ run: () => unknown, repeats?: boolean, anywhere?: boolean }} Shortcut One that works `anywhere` does so in a panel or a field too. */
/** @typedef {{ name: string, size: number, read: () => Promise<Blob>, source?: string }} PictureFile */

/** Where links to a game lead. */
export const ADDRESS = location.origin + location.pathname;

/** False if the player is known to have cancelled; rejects if writing is known to have failed. @param {string} name @param {string | Blob} content */
export async function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}

/**
 * Makes a button open the system's folder chooser. A browser that has none offers loose files.
 * @type {(button: HTMLElement, use: (files: (File | PictureFile)[]) => unknown, fail: (error: unknown) => void) => void}
 */
export const chooseFolderWith = (button, use) =>
  chooseFilesWith(button, { webkitdirectory: true, multiple: true }, use);

/** A browser has its own. @type {Record<string, Shortcut>} */
export const windowShortcuts = {};

/**
 * Called once the board is playable. A window may wait for `finish` before it closes; a tab cannot.
 * @type {(page: { finish: () => Promise<void>, warn: (text: string, index: number) => void }) => void}
 */
export const joinWindow = () => {};
