// What is stored about a game besides its moves, and what can be told from that.

/** @import { Help, Setup, State } from "../engine/protocol.js" */

/**
 * @typedef {object} GameSummary
 * @property {1} version
 * @property {string} id
 * @property {string} stamp Changes with each save, so that a tab notices another's.
 * @property {number} updated
 * @property {Setup} setup
 * @property {State} start
 * @property {State} state
 * @property {number} length Moves in the record, which after an undo is more than `state.moves`.
 * @property {boolean} custom
 * @property {boolean} [isClaimed] The player says that this imported game was their own, unaided.
 * @property {Help} help
 */

/** @typedef {Pick<GameSummary, "custom" | "isClaimed" | "help">} Origin */

/** An imported game may be anybody's, and a set-up board is nobody's. @param {Origin} game */
export const isPlayersOwn = ({ custom, isClaimed }) => !custom || isClaimed === true;

/** Whether a game's score counts apart from those played alone. @param {Origin} game */
export const isHelped = (game) => !isPlayersOwn(game) || game.help.ai || game.help.undo;

/** An import starts from two tiles, or with a score. A board that was set up has more tiles, and none. @param {GameSummary} game */
export const canBeClaimed = ({ custom, help, start }) =>
  custom && !help.ai && !help.undo && (start.score > 0 || start.cells.filter(Boolean).length <= 2);

/** Whether it can at least be listed. @param {any} summary @returns {summary is GameSummary} */
export const looksWhole = (summary) =>
  summary?.version === 1 &&
  Array.isArray(summary.state?.cells) &&
  Array.isArray(summary.start?.cells) &&
  [summary.updated, summary.state.score, summary.state.moves, summary.setup?.rows].every(Number.isFinite) &&
  Boolean(summary.help);

/** @param {Setup} setup */
export const rulesKey = ({ rows, columns, spawn, goal }) => `${rows}x${columns} ${spawn} ${goal}`;

/** @param {Pick<GameSummary, "setup"> & Origin} game */
export const bestKey = (game) => `${rulesKey(game.setup)} ${isHelped(game) ? "helped" : "alone"}`;

/** Equal for games that have the same rules, seed and first board. @param {Pick<GameSummary, "setup" | "start">} game */
export const openingOf = ({ setup, start }) => JSON.stringify([rulesKey(setup), setup.seed, start?.cells]);
