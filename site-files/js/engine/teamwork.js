// Splits Monte Carlo's games among several workers, when that pays. A search gains too little, since each worker would
// have a cache of its own.

/** @import { Play, Played, Player, Requests } from "./protocol.js" */

/** @typedef {<Name extends keyof Requests>(name: Name, request: Requests[Name]["request"]) => Promise<Requests[Name]["reply"]>} Ask */

const THINKING_WORKERS = Math.min(navigator.hardwareConcurrency || 1, 8);

/** Quicker decisions would spend more on messages than they save. */
const SHARED_FROM_MS = 3;

/** Workers that share their moves hand them over this many times less often, since drawing and saving take a core from them. */
const SHARED_BATCH_STRETCH = 3;

/** Some boards take longer than others, so a shared move may be this much slower before one worker is tried again. */
const TOLERATED_SLOWDOWN = 1.25;

/** Names a player with its settings and rules. */
let timedKey = "";
/** That player's last two times for a move on one worker. One alone may include a download. @type {number[]} */
let alone = [];

const usualTime = () => (alone.length < 2 ? 0 : Math.min(...alone));

/** @param {number} shares @param {number} milliseconds For one move. */
function noteTime(shares, milliseconds) {
  const hasPaid = milliseconds < TOLERATED_SLOWDOWN * usualTime() && milliseconds > SHARED_FROM_MS / 2;
  if (shares === 1) alone = [...alone.slice(-1), milliseconds];
  else if (!hasPaid) alone = [];
}

/**
 * Several workers share each decision. All of them make its move, and go straight on to their shares of the next.
 * @param {Play} request @param {number} count @param {Ask} ask
 */
async function playTogether({ think, ...limits }, count, ask) {
  const until = performance.now() + limits.milliseconds * SHARED_BATCH_STRETCH;
  const shares = Array.from({ length: count }, (_, index) => ({ index, count }));
  let parts = (await Promise.all(shares.map((share) => ask("assist", { think, share })))).flat();
  for (let steps = ""; ;) {
    const nextShares = parts.length > 0 && limits.maxMoves > 1 && performance.now() < until ? shares : [undefined];
    const replies = await Promise.all(
      nextShares.map((nextShare) => ask("play", { think, ...limits, parts, nextShare })),
    );
    const { advance, thought, nextParts } = /** @type {Played} */ (replies[0]);
    steps += advance.steps;
    if (!nextParts) return { advance: { ...advance, steps }, thought };
    parts = replies.flatMap((reply) => (reply.advance.steps === advance.steps && reply.nextParts) || []);
    think = { ...think, position: { ...think.position, state: advance.state } };
    limits = { ...limits, maxMoves: limits.maxMoves - 1, afterUndo: false };
  }
}

/**
 * Answers a `play` request as one worker would.
 * @param {Play} request @param {Player | undefined} player @param {(request: string) => Promise<any>} toWorker
 */
export async function play(request, player, toWorker) {
  /** @type {Ask} */
  const ask = async (name, request) => {
    const reply = await toWorker(JSON.stringify({ [name]: request }));
    if (reply.error) throw new Error(reply.error.message, { cause: reply });
    return reply;
  };
  const { position, settings } = request.think;
  const key = JSON.stringify([position.setup, player?.name, settings]);
  if (key !== timedKey) alone = [];
  timedKey = key;
  const count = player?.budget === "simulations" && usualTime() >= SHARED_FROM_MS ? THINKING_WORKERS : 1;
  const started = performance.now();
  try {
    const played = await (count > 1 ? playTogether(request, count, ask) : ask("play", request));
    noteTime(count, (performance.now() - started) / Math.max(1, played.advance.state.moves - position.state.moves));
    return played;
  } catch (failure) {
    // One worker's refusal is the reply of all.
    if (failure instanceof Error && failure.cause) return failure.cause;
    throw failure;
  }
}
