// Files that come into the page.

import { make } from "./dom.js";

/**
 * Makes a button open the system's file chooser.
 * @param {HTMLElement} button
 * @param {Partial<HTMLInputElement>} options
 * @param {(files: [File, ...File[]]) => unknown} use
 */
export function chooseFilesWith(button, options, use) {
  const input = make("input", { type: "file", hidden: true, ...options });
  input.onchange = () => {
    const [first, ...rest] = input.files ?? [];
    // Choosing the same file again must count as a change too.
    input.value = "";
    if (first) use([first, ...rest]);
  };
  button.after(input);
  button.onclick = () => input.click();
}

/** Unlike `Blob.text`, a FileReader follows a byte-order mark, as Windows editors write one. @param {Blob} file @returns {Promise<string>} */
export const readText = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

const MAX_DROPPED_FILES = 5000;
const MAX_DROPPED_DEPTH = 4;

/** @param {FileSystemEntry} entry @param {File[]} found @param {number} depth */
async function collect(entry, found, depth) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    // An empty stand-in, so that an unreadable file is named along with the others.
    found.push(await new Promise((resolve) => file.file(resolve, () => resolve(new File([], entry.name)))));
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  while (depth < MAX_DROPPED_DEPTH && found.length < MAX_DROPPED_FILES) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (batch.length === 0) return;
    for (const child of batch) await collect(child, found, depth + 1);
  }
}

/** @param {(files: File[], hasFolder: boolean) => unknown} use */
export function onFilesDropped(use) {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // The list is emptied as soon as this handler first waits.
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const hasFolder = entries.some((entry) => entry.isDirectory);
    const files = hasFolder ? [] : [...event.dataTransfer.files];
    for (const entry of hasFolder ? entries : []) await collect(entry, files, 0);
    use(files, hasFolder);
  });
}
