// Tells a screen reader what each move did.

import { t } from "../base/language.js";
import { paragraph, placeOf, sentence, way } from "../base/words.js";
import { valueOf } from "./tile.js";

/** @import { Motion, Position } from "../engine/protocol.js" */
/** @import { Parts } from "../game/parts.js" */
/** @import { Change } from "../game/session.js" */

/** Speech cannot keep up with a running AI, so it hears of one move in this time. */
const AI_INTERVAL_MS = 3000;

/** @param {Position} position @param {number} cell */
const place = ({ setup, state }, cell) =>
  t("tile-at", { tile: valueOf(state.cells[cell] ?? 0), place: placeOf(setup, cell) });

/** @param {Position} position @param {Motion} motion */
export function describeMove(position, { direction, journeys, spawn }) {
  const merges = journeys.filter(([, to], index) => journeys[index + 1]?.[1] === to);
  const merged = merges.map(([, to]) => t("say-made", { tile: place(position, to) }));
  return paragraph([sentence(way(direction)), ...merged, t("say-new", { tile: place(position, spawn) })]);
}

/** @param {Position} position @param {Change} change */
function describe(position, { cause, before, motion }) {
  const { cells, score, moves, won, over } = position.state;
  const tiles = () => cells.flatMap((rank, cell) => (rank ? [place(position, cell)] : [])).join("; ");
  const opened = () => (moves === 0 ? t("say-new-game", { tiles: tiles() }) : t("say-resumed", { moves }));
  const event = motion ? describeMove(position, motion) : cause === "undo" ? t("move-taken-back") : opened();
  return paragraph([
    event,
    t("say-score", { score }),
    motion && won && !before.won && t("you-win"),
    over && t("say-game-over"),
  ]);
}

/** @param {(text: string) => void} say @param {Parts} parts */
export function announceMoves(say, { session, autoplay }) {
  let quietUntil = 0;
  session.changed.subscribe((change) => {
    const { position } = session.game;
    if (autoplay.running && !position.state.over && performance.now() < quietUntil) return;
    quietUntil = performance.now() + AI_INTERVAL_MS;
    say(describe(position, change));
  });
  session.blocked.subscribe((direction) =>
    say(session.game.state.over ? t("say-game-over") : t("nothing-moves", { direction: way(direction) })),
  );
}
