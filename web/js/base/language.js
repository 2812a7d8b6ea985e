// The reader's language, and its sentences. scripts/compile-catalogues.js makes web/js/catalogues from catalogues/.

/** @import coach from "../catalogues/en-coach.js" */
/** @import page from "../catalogues/en-page.js" */
/** @import screens from "../catalogues/en-screens.js" */

/** @typedef {ReturnType<typeof page> & ReturnType<typeof screens> & ReturnType<typeof coach>} Messages */
/** Those that take no values. @typedef {{ [Id in keyof Messages]: Messages[Id] extends string ? Id : never }[keyof Messages]} PlainId */
/** The first move needs only the page's. @typedef {"page" | "screens" | "coach"} Catalogue */

/** Each under its own name. */
export const LANGUAGES = { en: "English", "zh-Hans": "简体中文", es: "Español" };

let language = "en";
/** For numbers and dates: the reader's own variety of the language. */
export let locale = "en";
let plurals = new Intl.PluralRules(locale);
/** @type {Record<string, string | ((values?: object) => string) | undefined>} */
const messages = Object.create(null);

/** @param {string} tag */
const rootOf = (tag) => tag.replace(/[-_@].*/, "").toLowerCase();

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** What a catalogue may call. */
const FUNCTIONS = {
  CAPITAL: capitalised,
  NUMBER: (/** @type {number} */ number) => number.toLocaleString(locale),
  /** @type {(value: string | number, variants: Record<string, string>, otherwise: string) => string} */
  select: (value, variants, otherwise) =>
    variants[value] ??
    variants[typeof value === "number" ? plurals.select(value) : otherwise] ??
    variants[otherwise] ??
    "",
};

/** @param {Catalogue} name */
export async function loadCatalogue(name) {
  Object.assign(messages, (await import(`../catalogues/${language}-${name}.js`)).default(FUNCTIONS));
}

/** The first of these that has a catalogue, or else English. @param {readonly string[]} wanted */
export async function useLanguage(wanted) {
  const translationFor = (/** @type {string} */ tag) =>
    Object.keys(LANGUAGES).find((own) => rootOf(own) === rootOf(tag));
  language = wanted.map(translationFor).find(Boolean) ?? "en";
  locale = wanted.find((tag) => /^[a-z]{2}-[A-Z]{2}$/.test(tag) && translationFor(tag) === language) ?? language;
  plurals = new Intl.PluralRules(locale);
  await loadCatalogue("page");
  return language;
}

/** The message, if a catalogue that is loaded has it. @param {string} id @param {object} [values] */
export function lookUp(id, values) {
  const message = messages[id];
  return typeof message === "function" ? message(values) : message;
}

/** @template {keyof Messages} Id @param {Id} id @param {Messages[Id] extends (values: infer Values) => unknown ? [Values & object] : []} values */
export function t(id, ...values) {
  const text = lookUp(id, values[0]);
  if (text === undefined) throw new Error(`the message ${id} is not loaded`);
  return text;
}

/** The engine names its players, settings, levels and endgames in English, so only the translations list them. @param {string} id @param {string} english */
export const named = (id, english) => lookUp(`engine-${id}`) ?? english;
