// Which queue of workers takes a request, and what its worker must be given first.

import { isClassic } from "./boards.js";

/** @import { Player, Setup, Think } from "./protocol.js" */
/** @import { Message } from "../../../web/js/engine/transport.js" */

/**
 * @typedef {object} Route
 * @property {"quick" | "thinking" | "solving" | "practice" | "bulk" | "picture"} queue Thinking and solving may take seconds and must hold up nothing; practice has tables that the coach must not use; bulk carries a file.
 * @property {"engine" | "reader"} [module] One that is smaller than the thinker, if it can answer.
 * @property {string} [network] The size of the network that it uses, if there is one for that size.
 * @property {string} [table] Names the exact table that the request uses or makes.
 */

/** A board and its transpose share one. @param {Setup} setup */
const networkFor = ({ rows, columns }) => `${Math.min(rows, columns)}x${Math.max(rows, columns)}`;

/** @param {Think} think @param {Player} [player] @returns {Route} */
function thinkingRoute({ position: { setup }, settings }, player) {
  const goal = settings.find(([name]) => name === "goal")?.[1] ?? 0;
  const table = player?.needs === "tables" ? `${setup.rows}x${setup.columns} ${setup.spawn} ${goal}` : undefined;
  // The network stands in while a table is missing.
  return { queue: "thinking", table, network: table || player?.needs === "network" ? networkFor(setup) : undefined };
}

/** @param {Message} message @returns {Route} */
export function routeOf(message) {
  switch (message.name) {
    case "think":
      return thinkingRoute(message.request, message.player);
    case "play":
      return thinkingRoute(message.request.think, message.player);
    case "solve":
      return { ...thinkingRoute(message.request, message.player), queue: "solving" };
    case "hint":
    case "line":
    case "spawns":
    case "review": {
      const { think, level } = message.name === "hint" ? message.request : message.request.question;
      // A model's level needs no network, so it does not wait for one.
      return isClassic(think.position.setup) && level !== "best"
        ? { queue: "thinking" }
        : thinkingRoute(think, message.player);
    }
    case "fit":
      return { queue: "thinking", network: isClassic(message.request.position.setup) ? "4x4" : undefined };
    case "boards":
    case "explain":
    case "endgames":
      return { queue: "practice" };
    case "prepare":
      return { queue: "practice", table: message.request };
    case "deal":
    case "examine":
      return { queue: "practice", table: message.request.table };
    case "import":
    case "theme":
      return { queue: "bulk" };
    case "picture":
      return { queue: "picture", module: "reader" };
    default:
      return { queue: message.name === "export" ? "bulk" : "quick", module: "engine" };
  }
}
