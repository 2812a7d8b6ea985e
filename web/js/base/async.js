// Small tools for events and time.

/** @template [Message=void] */
export class Topic {
  /** @type {((message: Message) => void)[]} */
  #listeners = [];

  /** @param {(message: Message) => void} listener @param {AbortSignal} [signal] It ends the subscription. */
  subscribe(listener, signal) {
    this.#listeners.push(listener);
    signal?.addEventListener("abort", () => (this.#listeners = this.#listeners.filter((other) => other !== listener)));
  }

  /** @param {Message} message */
  publish(message) {
    for (const listener of this.#listeners) listener(message);
  }
}

/** @param {number} milliseconds @param {AbortSignal} [signal] */
export async function sleep(milliseconds, signal) {
  if (milliseconds > 0) await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal?.throwIfAborted();
}

/**
 * However often the result is called, `draw` runs once, before the next frame.
 * @param {() => void} draw
 */
export function oncePerFrame(draw) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      draw();
    });
  };
}

/** Until the signal aborts. @param {() => unknown} run @param {AbortSignal} signal */
export function everySecond(run, signal) {
  signal.throwIfAborted();
  const clock = setInterval(run, 1000);
  signal.addEventListener("abort", () => clearInterval(clock));
}

/** @param {unknown} error */
export const isAbort = (error) => error instanceof DOMException && error.name === "AbortError";

/**
 * Calls made while `job` is running lead to just one more run, after it.
 * @param {() => Promise<void>} job
 */
export function oneAtATime(job) {
  let [queue, isWaiting] = [Promise.resolve(), false];
  const run = () => {
    isWaiting = false;
    return job();
  };
  return () => {
    if (!isWaiting) queue = queue.then(run, run);
    isWaiting = true;
  };
}

/** A phone may end a hidden page with no further event, so being hidden counts too. @param {() => unknown} save */
export function whenPageMayEnd(save) {
  addEventListener("pagehide", () => save());
  document.addEventListener("visibilitychange", () => document.hidden && save());
}
