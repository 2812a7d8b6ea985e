// Requests to the engine. The page holds no rule of the game: it asks here.

import { sleep, Topic } from "../base/async.js";
import { loadCatalogue, t } from "../base/language.js";
import { describeSize } from "./boards.js";
import { putIntoWords } from "./phrases.js";
import { send } from "./transport.js";

/** @import { Direction, EngineError, Help, Imported, Level, Offer, Play, Player, Position, Requests, Review, Seen, Setup, Start, Theme } from "./protocol.js" */
/** @import { Message } from "./transport.js" */

/** @typedef {Partial<Start>} GameRequest */
/** @typedef {{ player: Player, settings: [name: string, value: number][] }} Thinker */

/** @type {readonly Direction[]} */
export const DIRECTIONS = ["up", "right", "down", "left"];

/** @type {Help} */
export const UNAIDED = { ai: false, undo: false };

const RETRY_MS = 400;
/** If one of these takes long, the engine is as good as gone. */
const QUICK_REQUESTS = ["describe", "start", "look", "replay", "place", "identify"];
const QUICK_ANSWER_MS = 4000;
const IDENTIFYING_LENGTH = 16 << 10;

/** The engine understood the request and said no. The message is fit to show. */
export class Refusal extends Error {}

export const connection = {
  up: true,
  /** @type {Topic<boolean>} */
  changed: new Topic(),
};

/** Until then, slowness is the engine being downloaded. */
let hasAnswered = false;

/** @param {boolean} up */
function report(up) {
  if (connection.up === up) return;
  connection.up = up;
  connection.changed.publish(up);
  // The request that failed may be cancelled, so this one keeps asking until the engine is back.
  if (!up) describe({ rows: 4, columns: 4 }).catch(() => {});
}

/**
 * Asks until the engine answers or the signal aborts. Requests hold their whole position, so repeating is safe.
 * @template Reply @param {Message} message @param {AbortSignal} [signal] @returns {Promise<Reply>}
 */
async function call(message, signal) {
  const isQuick = QUICK_REQUESTS.includes(message.name);
  for (;;) {
    const overdue = isQuick && hasAnswered ? setTimeout(report, QUICK_ANSWER_MS, false) : undefined;
    const reply = /** @type {(Reply & { error?: EngineError }) | undefined} */ (
      await send(message, signal).catch(() => undefined)
    );
    clearTimeout(overdue);
    signal?.throwIfAborted();
    hasAnswered ||= reply !== undefined;
    report(reply !== undefined);
    if (reply !== undefined && !reply?.error) return reply;
    if (reply?.error?.kind === "invalid") throw new Refusal(reply.error.message);
    await sleep(RETRY_MS, signal);
  }
}

/**
 * @template {keyof Requests} Name
 * @param {Name} name @param {Requests[Name]["request"]} request @param {AbortSignal} [signal] @param {Player} [player]
 * @returns {Promise<Requests[Name]["reply"]>}
 */
export const ask = (name, request, signal, player) =>
  call(/** @type {Message} */ ({ name, request, player, body: JSON.stringify({ [name]: request }) }), signal);

/** For a reply in which the coach speaks. @type {typeof ask} */
export async function askCoach(name, request, signal, player) {
  const reply = await ask(name, request, signal, player);
  await loadCatalogue("coach").catch(() => Promise.reject(new Refusal(t("part-not-loaded"))));
  signal?.throwIfAborted();
  putIntoWords(reply);
  return reply;
}

/** @param {Pick<Setup, "rows" | "columns">} size */
export const describe = ({ rows, columns }) => ask("describe", { rows, columns });

/** Whether the engine is there now. If it is not, this waits for it, and says no. */
export async function isAnswering() {
  let wasThere = true;
  const listening = new AbortController();
  connection.changed.subscribe(() => (wasThere = false), listening.signal);
  await describe({ rows: 2, columns: 2 }).finally(() => listening.abort());
  return wasThere;
}

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** @param {GameRequest} request */
export const start = (request) => ask("start", { ...request, seed: request.seed || String(randomSeed()) });

/** What each move would do, in the order of DIRECTIONS; null for an illegal one. @param {Position} position @param {Help} [help] */
export const look = (position, help = UNAIDED) => ask("look", { position, help });

/** What a pasted text or the start of a file is. @param {string} text */
export const identify = (text) => ask("identify", text.slice(0, IDENTIFYING_LENGTH));

/** @param {Position} position @param {Thinker} thinker */
const question = (position, { player, settings }) => ({ position, player: player.name, settings });

/** @typedef {{ offer: Offer | null, position: Position, thinker: Thinker }} TableNeed */

/** After each reply to a player that needs a table. It has an offer if the table is missing. @type {Topic<TableNeed>} */
export const tableNeeded = new Topic();

/** What a stand-in has said is then out of date. @type {Topic} */
export const tableMade = new Topic();

/** @template {{ offer: Offer | null, note: string | null }} Reply @param {Position} position @param {Thinker} thinker @param {Reply} reply */
function withOfferNoted(position, thinker, reply) {
  if (thinker.player.needs === "tables") tableNeeded.publish({ offer: reply.offer, position, thinker });
  if (reply.offer) reply.note &&= t("standing-in", { size: describeSize(position.setup) });
  return reply;
}

/** @param {Position} position @param {Thinker} thinker @param {AbortSignal} signal */
export const think = async (position, thinker, signal) =>
  withOfferNoted(position, thinker, await ask("think", question(position, thinker), signal, thinker.player));

/** @param {Position} position @param {Thinker} thinker @param {Omit<Play, "think">} limits @param {AbortSignal} signal */
export async function play(position, thinker, limits, signal) {
  const { advance, thought } = await ask(
    "play",
    { think: question(position, thinker), ...limits },
    signal,
    thinker.player,
  );
  return { advance, thought: withOfferNoted(position, thinker, thought) };
}

/** Works on the table that is missing, and gives the share that is done. @param {TableNeed} need @param {AbortSignal} signal */
export const solve = ({ position, thinker }, signal) =>
  ask("solve", question(position, thinker), signal, thinker.player);

/** The coach is the strongest player for the board, at its default settings. @param {Position} position @param {Level} level */
async function consult(position, level) {
  const coach = { player: /** @type {Player} */ ((await describe(position.setup)).players[0]), settings: [] };
  return { coach, question: { think: question(position, coach), level } };
}

/** @param {Position} position @param {Level} level @param {AbortSignal} signal */
export async function hint(position, level, signal) {
  const { coach, question } = await consult(position, level);
  return withOfferNoted(position, coach, await askCoach("hint", question, signal, coach.player));
}

/** How play might go on from a move. @param {Position} position @param {Level} level @param {Direction} first */
export async function line(position, level, first) {
  const { coach, question } = await consult(position, level);
  return ask("line", { question, first }, undefined, coach.player);
}

/** Null where no judge covers them. @param {Position} position @param {Level} level @param {Direction} first @param {AbortSignal} signal */
export async function rateNewTiles(position, level, first, signal) {
  const { coach, question } = await consult(position, level);
  return ask("spawns", { question, first }, signal, coach.player);
}

/**
 * Judges the first of the steps, as many as it soon can.
 * @param {Position} position @param {Level} level @param {Omit<Review, "question">} moves @param {AbortSignal} signal
 */
export async function review(position, level, moves, signal) {
  const { coach, question } = await consult(position, level);
  return withOfferNoted(position, coach, await askCoach("review", { question, ...moves }, signal, coach.player));
}

/** A board for an endgame to start from. @param {string} table @param {AbortSignal} signal */
export const deal = (table, signal) => ask("deal", { table, seed: randomSeed() }, signal);

/**
 * The file is read first: one that cannot be read would otherwise look like an engine that cannot be reached.
 * @param {"import" | "theme"} name @param {Blob} file
 */
const sendFile = async (name, file) => call({ name, body: new Blob([`${name}\n`, await file.arrayBuffer()]) });

/** @param {Blob} file @returns {Promise<Imported>} */
export const readGame = (file) => sendFile("import", file);

/** @param {Blob} file @returns {Promise<Theme>} */
export const readTheme = (file) => sendFile("theme", file);

/** @param {ImageData} pixels @returns {Promise<Seen>} */
export function readPicture({ width, data }) {
  const head = new DataView(new ArrayBuffer(4));
  head.setUint32(0, width, true);
  return call({ name: "picture", body: new Blob(["picture\n", head, data]) });
}
