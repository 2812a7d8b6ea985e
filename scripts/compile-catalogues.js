// Usage: npm run catalogues. Compiles the Fluent files in catalogues/ into the modules that the page loads, so that it
// needs no parser. They are committed, since the game builds without Node.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { parse } from "@fluent/syntax";

/** @import { Expression, Pattern } from "@fluent/syntax" */

/** `shown` are the variables that it prints, and `used` has those that only choose a variant too. @typedef {{ code: string, shown: Set<string>, used: Set<string> }} Compiled */
/** By language, then by name, then by the message's id. @typedef {Record<string, Record<string, Map<string, Compiled>>>} Catalogues */

/** @param {Pattern} whole @returns {Compiled} */
function compileMessage(whole) {
  const [shown, used] = [new Set(), new Set()];
  /** @param {Expression} node @returns {string} */
  const expression = (node, isShown = true) => {
    if (node.type === "StringLiteral") return JSON.stringify(node.parse().value);
    if (node.type === "VariableReference") {
      for (const names of isShown ? [shown, used] : [used]) names.add(node.id.name);
      return node.id.name;
    }
    if (
      node.type === "FunctionReference" &&
      ["CAPITAL", "NUMBER"].includes(node.id.name) &&
      node.arguments.named.length === 0
    )
      return `${node.id.name}(${node.arguments.positional.map((argument) => expression(argument))})`;
    if (node.type !== "SelectExpression") throw new Error(`the page has no use for a ${node.type}`);
    const keys = node.variants.map(({ key }) => JSON.stringify(key.name ?? key.value));
    const variants = node.variants.map(({ value }, place) => `${keys[place]}: ${pattern(value)}`).join(", ");
    const otherwise = keys[node.variants.findIndex((variant) => variant.default)];
    return `select(${expression(node.selector, false)}, { ${variants} }, ${otherwise})`;
  };
  /** @param {Pattern} node @returns {string} */
  const pattern = ({ elements }) => {
    const piece = (/** @type {Pattern["elements"][number]} */ element) =>
      element.type === "TextElement"
        ? element.value.replace(/[\\`$]/g, "\\$&")
        : `\${${expression(element.expression)}}`;
    return `\`${elements.map(piece).join("")}\``;
  };
  const text = pattern(whole);
  return { code: used.size > 0 ? `({ ${[...used].join(", ")} }) => ${text}` : text, shown, used };
}

/** @param {string} source */
export function compile(source) {
  /** @type {Map<string, Compiled>} */
  const messages = new Map();
  for (const entry of parse(source, {}).body) {
    if (entry.type.endsWith("Comment")) continue;
    if (entry.type !== "Message" || !entry.value)
      throw new Error(`this is no message: ${entry.content ?? entry.id.name}`);
    if (messages.has(entry.id.name)) throw new Error(`${entry.id.name} stands twice`);
    messages.set(entry.id.name, compileMessage(entry.value));
  }
  return messages;
}

/** @returns {Catalogues} */
export function readCatalogues() {
  const read = (/** @type {string} */ language) =>
    readdirSync(`catalogues/${language}`).map((file) => [
      file.replace(".ftl", ""),
      compile(readFileSync(`catalogues/${language}/${file}`, "utf8")),
    ]);
  return Object.fromEntries(
    readdirSync("catalogues").map((language) => [language, Object.fromEntries(read(language))]),
  );
}

/** Where a translation does not say what English says. @param {Catalogues} catalogues */
export function gapsIn({ en: english = {}, ...translations }) {
  const ids = Object.values(english).flatMap((messages) => [...messages.keys()]);
  const gaps = ids.filter((id, place) => ids.indexOf(id) !== place).map((id) => `two catalogues have ${id}`);
  for (const [language, catalogues] of Object.entries(translations)) {
    for (const [name, originals] of Object.entries(english)) {
      const translated = catalogues[name] ?? new Map();
      for (const [id, { shown, used }] of originals) {
        const own = translated.get(id);
        if (!own) gaps.push(`${language} lacks ${id}`);
        else if ([...shown].some((each) => !own.used.has(each)) || [...own.used].some((each) => !used.has(each)))
          gaps.push(`${language} has other variables in ${id}`);
      }
      for (const id of translated.keys())
        if (!originals.has(id) && !id.startsWith("engine-")) gaps.push(`${language} has ${id}, which English lacks`);
    }
  }
  return gaps;
}

/** Each module's path and text. @param {Catalogues} catalogues @returns {[string, string][]} */
export const modulesOf = (catalogues) =>
  Object.entries(catalogues).flatMap(([language, named]) =>
    Object.entries(named).map(([name, messages]) => [
      `web/js/catalogues/${language}-${name}.js`,
      `// Generated from catalogues/${language}/${name}.ftl by \`npm run catalogues\`. Do not edit it.\n// @ts-nocheck\n` +
        "export default ({ CAPITAL, NUMBER, select }) => ({\n" +
        [...messages].map(([id, { code }]) => `  "${id}": ${code},\n`).join("") +
        "});\n",
    ]),
  );

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  const catalogues = readCatalogues();
  for (const [path, text] of modulesOf(catalogues)) writeFileSync(path, text);
  for (const gap of gapsIn(catalogues)) {
    console.error(gap);
    process.exitCode = 1;
  }
}
