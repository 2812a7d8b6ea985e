// The coach's sentences come as the ids of messages, with their arguments. crates/coach/src/phrase.rs writes them.

import { lookUp } from "../base/language.js";
import { exactPercent, exactPoints, percent } from "../base/words.js";

/** @param {any} phrase @returns {unknown} */
function textOf(phrase) {
  if (typeof phrase !== "object") return phrase;
  if ("share" in phrase) return (phrase.exact ? exactPercent : percent)(phrase.share);
  if ("points" in phrase) return exactPoints(phrase.points);
  const values = Object.entries(phrase.with).map(([name, value]) => [name, textOf(value)]);
  return lookUp(phrase.say, Object.fromEntries(values));
}

/** Replaces each phrase in a reply with its text. A tally goes back to the engine as it came. @param {any} reply */
export function putIntoWords(reply) {
  for (const [key, value] of Object.entries(reply)) {
    if (key === "tally" || !(value instanceof Object)) continue;
    if ("say" in value) reply[key] = textOf(value);
    else putIntoWords(value);
  }
}
