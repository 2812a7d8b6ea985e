// Small facts about boards and their rules, which need no request.

/** @import { BoardSize, Position, Setup } from "./protocol.js" */

/** @type {Setup} */
export const CLASSIC = { rows: 4, columns: 4, spawn: "2:90,4:10", goal: 2048, seed: null };

/** Whether the coach has levels for these rules. @param {Setup} setup */
export const isClassic = ({ rows, columns, spawn }) => rows === 4 && columns === 4 && spawn === CLASSIC.spawn;

/** A board that no game has led to. @param {{ setup: Setup, cells: number[] }} board @returns {Position} */
export const positionOf = ({ setup, cells }) => ({
  setup,
  state: { cells, score: 0, moves: 0, won: false, over: false },
});

/** As the engine and links write it. @param {BoardSize} size */
export const sizeOf = ({ rows, columns }) => `${rows}x${columns}`;

/** As the player reads it. @param {BoardSize} size */
export const describeSize = ({ rows, columns }) => `${rows}×${columns}`;
