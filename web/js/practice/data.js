// The lessons and the puzzles, which are files beside this one.

import { t } from "../base/language.js";

/** @type {Map<string, unknown>} */
const fetched = new Map();

/** @param {"lessons" | "puzzles"} name @returns {Promise<any>} */
export async function fetchData(name) {
  if (!fetched.has(name)) {
    const response = await fetch(new URL(`${name}.json`, import.meta.url)).catch(() => null);
    if (!response?.ok) throw new Error(t("data-not-loaded", { name }));
    fetched.set(name, await response.json());
  }
  return fetched.get(name);
}
