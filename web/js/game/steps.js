// A game's moves, in chunks, so that adding or saving one costs the same however long the game is.

import { STEPS_PER_CHUNK } from "../store/schema.js";

export const CHARACTERS_PER_STEP = 3;
const CHUNK_LENGTH = CHARACTERS_PER_STEP * STEPS_PER_CHUNK;

export class Steps {
  /** @type {string[]} */
  chunks = [];
  /** The first chunk that has changed since `takeChanges`. */
  #firstChanged = 0;

  /** @param {string} steps */
  constructor(steps) {
    this.append(steps);
  }

  get count() {
    const fullChunks = Math.max(0, this.chunks.length - 1);
    return fullChunks * STEPS_PER_CHUNK + (this.chunks.at(-1)?.length ?? 0) / CHARACTERS_PER_STEP;
  }

  /** @param {string} steps */
  append(steps) {
    const tail = (this.chunks.pop() ?? "") + steps;
    this.markChanged(this.chunks.length);
    for (let at = 0; at < tail.length; at += CHUNK_LENGTH) this.chunks.push(tail.slice(at, at + CHUNK_LENGTH));
  }

  /** @param {number} count */
  truncate(count) {
    const fullChunks = Math.floor(count / STEPS_PER_CHUNK);
    const rest = this.slice(fullChunks * STEPS_PER_CHUNK, count);
    this.chunks.length = fullChunks;
    this.append(rest);
  }

  /** @param {number} from @param {number} to */
  slice(from, to) {
    const first = Math.floor(from / STEPS_PER_CHUNK);
    const text = this.chunks.slice(first, Math.ceil(to / STEPS_PER_CHUNK)).join("");
    const skipped = first * STEPS_PER_CHUNK;
    return text.slice((from - skipped) * CHARACTERS_PER_STEP, (to - skipped) * CHARACTERS_PER_STEP);
  }

  /** @param {number} chunk */
  markChanged(chunk) {
    this.#firstChanged = Math.min(this.#firstChanged, chunk);
  }

  /** The number of the first chunk that has changed since the last call. */
  takeChanges() {
    const first = Math.min(this.#firstChanged, this.chunks.length);
    this.#firstChanged = Infinity;
    return first;
  }
}
