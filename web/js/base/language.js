// The reader's language, and its sentences. scripts/compile-catalogues.js makes web/js/catalogues from catalogues/.

/** @import coach from "../catalogues/en-coach.js" */
/** @import page from "../catalogues/en-page.js" */
/** @import screens from "../catalogues/en-screens.js" */

/** @typedef {typeof page & typeof screens & typeof coach} Messages */
/** The first move needs only the page's. @typedef {"page" | "screens" | "coach"} Catalogue */

/** Each under its own name. */
export const LANGUAGES = { en: "English", "zh-Hans": "简体中文", es: "Español" };

let language = "en";
/** For numbers and dates: the reader's own variety of the language. */
export let locale = "en";
/** @type {Record<string, ((values?: object) => string) | undefined>} */
const messages = Object.create(null);

/** @param {string} tag */
const rootOf = (tag) => tag.replace(/[-_@].*/, "").toLowerCase();

/** @param {Catalogue} name */
export async function loadCatalogue(name) {
  Object.assign(messages, (await import(`../catalogues/${language}-${name}.js`)).default);
}

/** The first of these that has a catalogue, or else English. @param {readonly string[]} wanted */
export async function useLanguage(wanted) {
  const translationFor = (/** @type {string} */ tag) => Object.keys(LANGUAGES).find((own) => rootOf(own) === rootOf(tag));
  language = wanted.map(translationFor).find(Boolean) ?? "en";
  locale = wanted.find((tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && translationFor(tag) === language) ?? language;
  await loadCatalogue("page");
  return language;
}

/** The message, if a catalogue that is loaded has it. @param {string} id @param {object} [values] */
export const lookUp = (id, values) => messages[id]?.(values);

/** @template {keyof Messages} Id @param {Id} id @param {Parameters<Messages[Id]>} values */
export function t(id, ...values) {
  const text = lookUp(id, ...values);
  if (text === undefined) throw new Error(`the message ${id} is not loaded`);
  return text;
}

/** The engine names its players, settings, levels and endgames in English, so only the translations list them. @param {string} id @param {string} english */
export const named = (id, english) => lookUp(`engine-${id}`) ?? english;
