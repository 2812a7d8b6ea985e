// The address lists the screens that are open, lowest first, each with an argument if it needs one: #/games/review=17.
// The browser's history has an entry for each of these steps, so Back goes up one.

import { Topic } from "../base/async.js";
import { t } from "../base/language.js";
import { sentence } from "../base/words.js";
import { notify } from "./notices.js";

/**
 * @typedef {object} Visit
 * @property {string} name
 * @property {string} argument
 * @property {AbortSignal} signal It aborts when the screen must close.
 * @property {() => void} leave Closes the screen, and any above it.
 */

/** Opens a screen, or throws the reason why not. It is called again if only the argument changes. @typedef {(visit: Visit) => unknown} Screen */

/** The screens have changed, and all of them are open. @type {Topic} */
export const changed = new Topic();

/** @type {Map<string, Screen>} */
const screens = new Map();
/** @type {{ step: string, visit: Visit, closer: AbortController, opening: Promise<unknown> }[]} */
const opened = [];
/** The steps last asked for. The screens and the history catch up with them. @type {string[]} */
let wanted = [];
/** The browser goes back in its own time, and nothing may be written to its history until it has. */
let isGoingBack = false;
/** The id of this tab's game. Each entry in the history carries it, so that a reload keeps the game. @type {string | undefined} */
export let pinnedGame = history.state?.game;

/** @param {string} name @param {string} [argument] */
const stepOf = (name, argument) => (argument ? `${name}=${encodeURIComponent(argument).replaceAll("%2C", ",")}` : name);

const nameOf = (/** @type {string} */ step) => step.replace(/=.*/, "");
const stepsInAddress = () => location.hash.slice(1).split("/").filter(Boolean);

/** @param {string[]} a @param {string[]} b */
const sharedLength = (a, b) => [...a, null].findIndex((item, place) => item !== b[place]);

/** @param {Record<string, Screen>} byName */
export function add(byName) {
  for (const [name, screen] of Object.entries(byName)) screens.set(name, screen);
}

/** Lowest first. */
export const visits = () => opened.map(({ visit }) => visit);

/** Opens a screen above those that are open. If it is one of them, those above it close. @param {string} name @param {string} [argument] */
export function enter(name, argument) {
  const depth = [...wanted.map(nameOf), name].indexOf(name);
  return go(...wanted.slice(0, depth), stepOf(name, argument));
}

/** Gives the top screen, if it has this name, the address of what it shows now. It is not opened again. @param {string} name @param {string} argument */
export function readdress(name, argument) {
  const top = opened.at(-1);
  if (top?.visit.name !== name || opened.length !== wanted.length) return;
  // In place, so that a `go` that is still opening these screens goes on.
  wanted[wanted.length - 1] = top.step = stepOf(name, argument);
  record();
}

export const back = () => go(...wanted.slice(0, -1));

/** Leaves just these screens open. @param {string[]} steps @returns {Promise<void>} */
export async function go(...steps) {
  const kept = sharedLength(wanted.map(nameOf), steps.map(nameOf));
  wanted = steps;
  for (const { closer } of opened.splice(kept).reverse()) closer.abort();
  for (const [depth, step] of steps.entries()) {
    if (opened[depth]?.step !== step) open(step, depth);
    await opened[depth]?.opening;
    if (wanted !== steps) return;
  }
  record();
  changed.publish();
}

/** @param {string} step @param {number} depth */
function open(step, depth) {
  const name = nameOf(step);
  const closer = opened[depth]?.closer ?? new AbortController();
  const leave = () => void (closer.signal.aborted || go(...wanted.slice(0, depth)));
  const visit = { name, argument: new URLSearchParams(step).get(name) ?? "", signal: closer.signal, leave };
  const show = () => {
    const screen = screens.get(name);
    if (!screen || wanted.map(nameOf).indexOf(name) < depth) throw new Error(t("no-such-screen"));
    return closer.signal.aborted || screen(visit);
  };
  const opening = Promise.resolve()
    .then(show)
    .catch((error) => {
      leave();
      notify("screen", sentence(error));
    });
  opened[depth] = { step, visit, closer, opening };
}

/** @param {"pushState" | "replaceState"} method @param {string[]} steps */
function write(method, steps) {
  const hash = steps.length > 0 ? `#/${steps.join("/")}` : "";
  history[method]({ game: pinnedGame, depth: steps.length }, "", location.pathname + hash);
}

/** Brings the history into line with the screens. */
function record() {
  if (isGoingBack) return;
  const recorded = stepsInAddress();
  // The first step that differs takes over the entry of the one that it replaces.
  const depth = Math.min(sharedLength(recorded, wanted) + 1, recorded.length, wanted.length);
  isGoingBack = depth < recorded.length;
  if (isGoingBack) return history.go(depth - recorded.length);
  write("replaceState", wanted.slice(0, depth));
  for (let next = depth + 1; next <= wanted.length; next++) write("pushState", wanted.slice(0, next));
}

/** @param {string[]} steps */
function arrive(steps) {
  const depth = stepsInAddress().length;
  // An address that was typed, or came from a link, has no entries under it yet.
  if (history.state?.depth !== depth || history.length <= depth) write("replaceState", []);
  void go(...steps);
}

/** @param {string} id */
export function pinGame(id) {
  pinnedGame = id;
  record();
}

/** It clears any link to a game from the address. @param {string} game The id of the game on screen. @param {string[]} usual For an address with no steps. */
export function start(game, usual) {
  pinnedGame = game;
  addEventListener("popstate", () => {
    if (!isGoingBack) return arrive(stepsInAddress());
    isGoingBack = false;
    record();
  });
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.ariaHasPopup = "dialog";
    button.addEventListener("click", () => enter(button.getAttribute("data-opens") ?? ""));
  }
  arrive(stepsInAddress().length > 0 ? stepsInAddress() : usual);
}
