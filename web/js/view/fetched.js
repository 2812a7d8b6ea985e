// Parts of the page that are fetched on first use.

import { make } from "../base/dom.js";
import { loadCatalogue, t } from "../base/language.js";
import { fillInLabels } from "./labels.js";
import { withReload } from "./news.js";
import { notify } from "./notices.js";

/** @import { Screen } from "./router.js" */

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @param {string} name */
function stylesheet(name) {
  const href = new URL(`../../css/${name}.css`, import.meta.url).href;
  const add = (/** @type {(event: unknown) => void} */ onload) =>
    document.head.append(make("link", { rel: "stylesheet", href, onload, onerror: onload }));
  if (!stylesheets.has(name)) stylesheets.set(name, new Promise(add));
  return stylesheets.get(name);
}

/**
 * Its catalogue comes first, so that it may use messages as it loads.
 * A new release may have replaced the module, and a browser never asks twice for one that it failed to get.
 * @template Module, Result @param {() => Promise<Module>} fetch @param {(module: Module) => Result} use
 * @param {string} [styles] The name of a stylesheet that it needs.
 */
export const withModule = (fetch, use, styles) =>
  Promise.all([loadCatalogue("screens").then(fillInLabels).then(fetch), styles && stylesheet(styles)]).then(
    ([module]) => use(module),
    () => void notify("module", t("module-missing"), withReload()),
  );

/** Returns a function that gives the one part that `build` makes. @template Module, Part @param {() => Promise<Module>} fetch @param {(module: Module) => Part} build @param {string} [styles] */
export function fetchedPart(fetch, build, styles) {
  /** @type {Part | undefined} */
  let part;
  return () => withModule(fetch, (module) => (part ??= build(module)), styles);
}

/** @param {() => Promise<{ open: Screen } | undefined>} get @returns {Screen} */
export const fetchedScreen = (get) => async (visit) => {
  const part = await get();
  return part && !visit.signal.aborted ? part.open(visit) : visit.leave();
};
