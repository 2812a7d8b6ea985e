// The engine's requests as functions. The page holds no rule of the game: it asks here.

import { Topic, sleep } from "../async.js";
import { SHARED_BATCH_STRETCH, noteTasks, noteTime, sharesFor } from "./teamwork.js";
import { send } from "./transport.js";

/** @import { Theme } from "../look/theme.js" */
/** @import { Direction, EngineError, GameRecord, Help, Imported, Level, Offer, Play, Played, Player, Position, Requests, Review, Setup, Start } from "./protocol.js" */
/** @import { Route } from "./transport.js" */

/** @typedef {Partial<Start>} GameRequest */
/** @typedef {{ player: Player, settings: [name: string, value: number][] }} Thinker */

/** @type {readonly Direction[]} */
export const DIRECTIONS = ["up", "right", "down", "left"];

const RETRY_MS = 400;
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
 * @template Reply
 * @param {string | Blob} request
 * @param {Route} route
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
async function call(request, route, signal) {
  for (;;) {
    const overdue = route.lane === "quick" && hasAnswered ? setTimeout(report, QUICK_ANSWER_MS, false) : undefined;
    const reply = /** @type {(Reply & { error?: EngineError }) | undefined} */ (
      await send(request, route, signal).catch(() => undefined)
    );
    clearTimeout(overdue);
    signal?.throwIfAborted();
    hasAnswered ||= reply !== undefined;
    report(reply !== undefined);
    if (reply && !reply.error) return reply;
    if (reply?.error?.kind === "invalid") throw new Refusal(reply.error.message);
    await sleep(RETRY_MS, signal);
  }
}

/**
 * @template {keyof Requests} Name
 * @param {Name} name @param {Requests[Name]["request"]} request @param {Route} [route] @param {AbortSignal} [signal]
 * @returns {Promise<Requests[Name]["reply"]>}
 */
const ask = (name, request, route = { lane: "quick" }, signal) =>
  call(JSON.stringify({ [name]: request }), route, signal);

/** @param {Pick<Setup, "rows" | "columns">} size */
export const describe = ({ rows, columns }) => ask("describe", { rows, columns });

const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;

/** @param {GameRequest} request */
export const start = (request) => ask("start", { ...request, seed: request.seed || String(randomSeed()) });

/** What each move would do, in the order of DIRECTIONS; null for an illegal one. @param {Position} position @param {Help} help */
export const look = (position, help) => ask("look", { position, help });

/** @param {Position} position @param {string} steps */
export const replay = (position, steps) => ask("replay", { position, steps });

/** @param {Position} position @param {{ direction: Direction, cell: number, rank: number }} step @param {Help} help */
export const place = (position, step, help) => ask("place", { position, ...step, help });

/** What a pasted text or the start of a file is. @param {string} text */
export const identify = (text) => ask("identify", text.slice(0, IDENTIFYING_LENGTH));

/** Whether the coach has levels for these rules. @param {Setup} setup */
export const isClassic = ({ rows, columns, spawn }) => rows === 4 && columns === 4 && spawn === "2:90,4:10";

/** @param {Position} position @param {Thinker} thinker */
const question = (position, { player, settings }) => ({ position, player: player.name, settings });

/** A board and its transpose share one. @param {Setup} setup */
const networkFor = ({ rows, columns }) => `${Math.min(rows, columns)}x${Math.max(rows, columns)}`;

/** @param {Position} position @param {Thinker} thinker @returns {Route} */
function routeFor({ setup }, { player: { needs }, settings }, needsCoach = false) {
  const goal = settings.find(([name]) => name === "goal")?.[1] ?? 0;
  const table = needs === "tables" ? `${setup.rows}x${setup.columns} ${setup.spawn} ${goal}` : undefined;
  // The network stands in while a table is missing.
  const network = needs === "network" || needs === "tables" ? networkFor(setup) : undefined;
  return { lane: "thinking", network, table, needsCoach };
}

/** @typedef {{ offer: Offer | null, position: Position, thinker: Thinker }} TableNeed */

/** After each reply to a player that needs a table. It has an offer if the table is missing. @type {Topic<TableNeed>} */
export const tableNeeded = new Topic();

/** What a stand-in has said is then out of date. @type {Topic} */
export const tableMade = new Topic();

/** @param {Position} position @param {Thinker} thinker @param {{ offer: Offer | null }} reply */
const noteOffer = (position, thinker, { offer }) =>
  thinker.player.needs === "tables" && tableNeeded.publish({ offer, position, thinker });

/** @param {Position} position @param {Thinker} thinker @param {AbortSignal} signal */
export async function think(position, thinker, signal) {
  const thought = await ask("think", question(position, thinker), routeFor(position, thinker), signal);
  noteOffer(position, thinker, thought);
  return thought;
}

/**
 * Several workers share each decision. All of them make its move, and go straight on to their shares of the next.
 * @param {Position} start @param {Thinker} thinker @param {Omit<Play, "think">} limits @param {number} count @param {AbortSignal} signal
 */
async function playTogether(start, thinker, limits, count, signal) {
  const until = performance.now() + limits.milliseconds * SHARED_BATCH_STRETCH;
  const route = routeFor(start, thinker);
  const shares = Array.from({ length: count }, (_, index) => ({ index, count }));
  let think = question(start, thinker);
  let notes = (await Promise.all(shares.map((share) => ask("assist", { think, share }, route, signal)))).flat();
  noteTasks(notes.length);
  for (let steps = ""; ;) {
    const nextShares = notes.length > 0 && limits.maxMoves > 1 && performance.now() < until ? shares : [undefined];
    const replies = await Promise.all(
      nextShares.map((nextShare) => ask("play", { think, ...limits, notes, nextShare }, route, signal)),
    );
    const { advance, thought, nextNotes } = /** @type {Played} */ (replies[0]);
    steps += advance.steps;
    if (!nextNotes) return { advance: { ...advance, steps }, thought };
    notes = replies.flatMap((reply) => (reply.advance.steps === advance.steps && reply.nextNotes) || []);
    think = question({ ...start, state: advance.state }, thinker);
    limits = { ...limits, maxMoves: limits.maxMoves - 1, afterUndo: false };
  }
}

/** @param {Position} position @param {Thinker} thinker @param {Omit<Play, "think">} limits @param {AbortSignal} signal */
export async function play(position, thinker, limits, signal) {
  const think = question(position, thinker);
  const work = { key: JSON.stringify([position.setup, think.player, think.settings]), budget: thinker.player.budget };
  const [count, started] = [sharesFor(work), performance.now()];
  const { advance, thought } = await (count > 1
    ? playTogether(position, thinker, limits, count, signal)
    : ask("play", { think, ...limits }, routeFor(position, thinker), signal));
  const moves = Math.max(1, advance.state.moves - position.state.moves);
  noteTime(work, count, (performance.now() - started) / moves);
  noteOffer(position, thinker, thought);
  return { advance, thought };
}

/** Works on the table that is missing, and gives the share that is done. @param {TableNeed} need @param {AbortSignal} signal */
export const solve = ({ position, thinker }, signal) =>
  ask("solve", question(position, thinker), { ...routeFor(position, thinker, true), lane: "solving" }, signal);

/** The coach is the strongest player for the board, at its default settings. @param {Position} position @returns {Promise<Thinker>} */
const coachFor = async ({ setup }) => ({
  player: /** @type {Player} */ ((await describe(setup)).players[0]),
  settings: [],
});

/** A model's level needs no network, so it does not wait for one. @param {Position} position @param {Level} level */
async function consult(position, level) {
  const coach = await coachFor(position);
  const route = routeFor(position, coach, true);
  if (isClassic(position.setup) && level !== "best") route.network = undefined;
  return { coach, route, question: { think: question(position, coach), level } };
}

/** @param {Position} position @param {Level} level @param {AbortSignal} signal */
export async function hint(position, level, signal) {
  const { coach, route, question } = await consult(position, level);
  const reply = await ask("hint", question, route, signal);
  noteOffer(position, coach, reply);
  return reply;
}

/** How play might go on from a move. @param {Position} position @param {Level} level @param {Direction} first */
export async function line(position, level, first) {
  const { route, question } = await consult(position, level);
  return ask("line", { question, first }, route);
}

/**
 * The level that fits a game.
 * @param {Position} position @param {string} steps Its first ones. @param {Position} end @param {AbortSignal} signal
 */
export const fit = (position, steps, end, signal) =>
  ask(
    "fit",
    { position, steps, end },
    { lane: "thinking", needsCoach: true, network: isClassic(position.setup) ? "4x4" : undefined },
    signal,
  );

/**
 * Judges the first of the steps, as many as it soon can.
 * @param {Position} position @param {Level} level @param {Omit<Review, "question">} moves @param {AbortSignal} signal
 */
export async function review(position, level, moves, signal) {
  const { coach, route, question } = await consult(position, level);
  const reviewed = await ask("review", { question, ...moves }, route, signal);
  noteOffer(position, coach, reviewed);
  return reviewed;
}

/** @param {string} [table] @returns {Route} */
const practiceRoute = (table) => ({ lane: "practice", needsCoach: true, table });

/** Why each move is better or worse than the best. @param {Position} position @param {Direction[]} ranking */
export const explain = (position, ranking) => ask("explain", { position, ranking }, practiceRoute());

/** @param {AbortSignal} signal */
export const endgames = (signal) => ask("endgames", null, practiceRoute(), signal);

/** Works on an endgame's table, and gives the share that is done. @param {string} table @param {AbortSignal} signal */
export const prepare = (table, signal) => ask("prepare", table, practiceRoute(table), signal);

/** A board for an endgame to start from. @param {string} table @param {AbortSignal} signal */
export const deal = (table, signal) => ask("deal", { table, seed: randomSeed() }, practiceRoute(table), signal);

/** What the table says of each move. @param {string} table @param {Position} position @param {AbortSignal} signal */
export const examine = (table, position, signal) => ask("examine", { table, position }, practiceRoute(table), signal);

/** Gives the text of a record file. @param {GameRecord} record */
export const exportGame = (record) => ask("export", record, { lane: "bulk" });

/**
 * The file is read first: one that cannot be read would otherwise look like an engine that cannot be reached.
 * @param {"import" | "theme"} name @param {Blob} file
 */
const sendFile = async (name, file) =>
  call(new Blob([`${name}\n`, await file.arrayBuffer()]), { lane: "bulk", needsCoach: true });

/** @param {Blob} file @returns {Promise<Imported>} */
export const importGame = (file) => sendFile("import", file);

/** @param {Blob} file @returns {Promise<Theme>} */
export const readTheme = (file) => sendFile("theme", file);
