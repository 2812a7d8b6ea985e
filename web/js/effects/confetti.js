// A burst of small tiles over the board. It takes no input, and is over in a second.

import { make } from "../base/dom.js";

const PIECES = 36;
const FLIGHT_MS = 1100;

/** @param {HTMLElement} board */
export function throwConfetti(board) {
  const tempo = Number(getComputedStyle(board).getPropertyValue("--tempo"));
  if (!tempo) return;
  const sky = board.appendChild(make("div", { className: "confetti", ariaHidden: "true" }));
  const flights = Array.from({ length: PIECES }, (_, index) => {
    const piece = sky.appendChild(make("i", { className: `rank-${3 + (index % 9)}` }));
    const [across, up] = [
      (Math.random() - 0.5) * board.offsetWidth,
      (0.15 + 0.35 * Math.random()) * board.offsetHeight,
    ];
    const path = [
      { translate: "0 0", easing: "ease-out" },
      { translate: `${0.6 * across}px ${-up}px`, opacity: 1, easing: "ease-in", offset: 0.4 },
      { translate: `${across}px ${up}px`, opacity: 0, rotate: `${4 * across}deg` },
    ];
    return piece.animate(path, FLIGHT_MS * Math.max(1, tempo)).finished;
  });
  void Promise.allSettled(flights).then(() => sky.remove());
}
