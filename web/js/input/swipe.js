// Swipes by touch, pen or mouse.

/** @import { Direction } from "../engine/protocol.js" */

/** A swipe this long counts at once, while the finger is still moving. */
const DECISIVE_PX = 30;
/** On release, the original game's threshold. */
const SHORTEST_PX = 10;

/** A swipe may start on the board, or in the area beside and under it. @param {HTMLElement} area @param {HTMLElement} board @param {(direction: Direction) => unknown} move @param {AbortSignal} [signal] It stops the listening. */
export function listenToSwipes(area, board, move, signal) {
  /** @type {PointerEvent | null} */
  let start = null;
  let hasSwiped = false;

  /** @param {PointerEvent} event @param {number} threshold */
  const judge = (event, threshold) => {
    if (event.pointerId !== start?.pointerId) return;
    const [dx, dy] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.max(Math.abs(dx), Math.abs(dy)) <= threshold) return;
    [start, hasSwiped] = [null, true];
    move(Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up");
  };

  area.addEventListener("pointerdown", (event) => {
    hasSwiped = false;
    const onControl =
      event.target instanceof Element && !board.contains(event.target) && event.target.closest("button, .notice");
    const isAbove = event.clientY < board.getBoundingClientRect().top;
    // A second finger makes it a pinch.
    start = event.isPrimary && event.button === 0 && !onControl && !isAbove ? event : null;
  });
  // A browser takes a short swipe for a tap too, which would press a button on the veil. A key's click has no count.
  board.addEventListener("click", (event) => hasSwiped && event.detail > 0 && event.stopPropagation(), true);
  // Otherwise Chromium takes a quick swipe for a fling, and spends the next tap on stopping it.
  area.addEventListener("touchmove", (event) => (start || hasSwiped) && event.preventDefault(), { passive: false });
  addEventListener("pointermove", (event) => judge(event, DECISIVE_PX), { signal });
  const release = (/** @type {PointerEvent} */ event) => {
    judge(event, SHORTEST_PX);
    start = null;
  };
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", () => (start = null), { signal });
}
