// What is stored about a game besides its moves, and what can be told from that.

/** @import { Help, Setup, State, Variation } from "../engine/protocol.js" */

/** @typedef {{ rank: number, move: number, milliseconds: number }} Split */

/**
 * What has happened to a game that its moves do not show. They are replaced whole, never changed.
 * @typedef {object} Marks
 * @property {boolean} [isClaimed] The player says that this imported game was their own, unaided.
 * @property {boolean} [isFollowed] Its tiles come from another program.
 * @property {{ at: number, day: string }} [begun] The time of its first move, and the day by the player's calendar.
 * @property {State} [alone] How far it had come when help began.
 * @property {State} [lost] Where it was first lost after that, if it then went on.
 * @property {boolean} [hasSeenHelp] Its next move counts it as helped.
 * @property {boolean} [isDoneWithoutAi] It was won or lost without the AI, whatever was played after that.
 * @property {Split[]} [splits] For each move that raised the largest tile, while every move had a time.
 * @property {Split[]} [splitsAlone] Those that it had when help began.
 * @property {Variation[]} [variations] What has been tried on the analysis board.
 */

/**
 * @typedef {object} Facts
 * @property {1} version
 * @property {string} id
 * @property {string} stamp Changes with each save, so that a tab notices another's.
 * @property {number} updated
 * @property {Setup} setup
 * @property {State} start
 * @property {State} state
 * @property {State} [end] The state after its last move, if moves have been taken back.
 * @property {number} length Moves in the record, which after an undo is more than `state.moves`.
 * @property {boolean} custom
 * @property {Help} help
 */

/** @typedef {Facts & Marks} GameSummary */
/** @typedef {Pick<GameSummary, "custom" | "isClaimed" | "help">} Origin */

/** @param {any} state @returns {state is State} */
export const isState = (state) => Array.isArray(state?.cells) && [state.score, state.moves].every(Number.isFinite);

/** @param {unknown} time */
export const isTime = (time) => Number.isSafeInteger(time) && Number(time) >= 0;

/** @param {any} splits */
const areSplits = (splits) =>
  Array.isArray(splits) && splits.every((split) => [split?.rank, split?.move, split?.milliseconds].every(isTime));

/** @param {any} all */
const areVariations = (all) =>
  Array.isArray(all) && all.every((each) => isTime(each?.from) && typeof each.steps === "string");

/** Those that are sound. @param {Marks} summary @returns {Marks} */
export const marksOf = ({
  isClaimed,
  isFollowed,
  begun,
  alone,
  lost,
  hasSeenHelp,
  isDoneWithoutAi,
  splits,
  splitsAlone,
  variations,
}) => ({
  ...(isClaimed === true && { isClaimed }),
  ...(isFollowed === true && { isFollowed }),
  ...(begun && Number.isFinite(begun.at) && { begun: { at: begun.at, day: String(begun.day) } }),
  ...(isState(alone) && { alone }),
  ...(isState(lost) && { lost }),
  ...(hasSeenHelp === true && { hasSeenHelp }),
  ...(isDoneWithoutAi === true && { isDoneWithoutAi }),
  ...(areSplits(splits) && { splits }),
  ...(areSplits(splitsAlone) && { splitsAlone }),
  ...(areVariations(variations) && { variations }),
});

/** Without any that only begins another. @param {Variation[]} [ours] @param {Variation[]} [theirs] */
export const unionOf = (ours = [], theirs = []) =>
  [...ours, ...theirs].filter(
    ({ from, steps }, place, all) =>
      !all.some(
        (other, its) => other.from === from && other.steps.startsWith(steps) && (other.steps !== steps || its < place),
      ),
  );

/** @param {State} state */
export const isDone = ({ won, over }) => won || over;

/** An imported game may be anybody's, and a set-up board is nobody's. @param {Origin} game */
export const isPlayersOwn = ({ custom, isClaimed }) => !custom || isClaimed === true;

/** Whether a game's score counts apart from those played alone. @param {Origin} game */
export const isHelped = (game) => !isPlayersOwn(game) || game.help.ai || game.help.undo;

/** Only such a game may be given tiles by hand. @param {Pick<GameSummary, "setup"> & Origin} game */
export const canBeFollowed = (game) => game.setup.seed === null && !isPlayersOwn(game);

/** An import starts from two tiles, or with a score. A board that was set up has more tiles, and none. @param {GameSummary} game */
export const canBeClaimed = ({ custom, help, start }) =>
  custom && !help.ai && !help.undo && (start.score > 0 || start.cells.filter(Boolean).length <= 2);

/** Whether it can at least be listed. @param {any} summary @returns {summary is GameSummary} */
export const looksWhole = (summary) =>
  summary?.version === 1 &&
  isState(summary.state) &&
  Array.isArray(summary.start?.cells) &&
  [summary.updated, new Date(summary.updated).getTime(), summary.setup?.rows].every(Number.isFinite) &&
  Boolean(summary.help);

/** @param {Setup} setup */
export const rulesKey = ({ rows, columns, spawn, goal }) => `${rows}x${columns} ${spawn} ${goal}`;

/** @param {Pick<GameSummary, "setup"> & Origin} game */
export const bestKey = (game) => `${rulesKey(game.setup)} ${isHelped(game) ? "helped" : "alone"}`;

/** Equal for games that have the same rules, seed and first board. @param {Pick<GameSummary, "setup" | "start">} game */
export const openingOf = ({ setup, start }) => JSON.stringify([rulesKey(setup), setup.seed, start?.cells]);
