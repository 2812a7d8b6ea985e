/** A real swipe, by "touch", "pen" or "mouse". */
export async function swipe(page, pointer, from, [dx, dy]) {
  const cdp = await page.context().newCDPSession(page);
  for (const [index, phase] of ["start", "move", "move", "move", "move", "end"].entries()) {
    const point = { x: from.x + (dx * Math.min(index, 4)) / 4, y: from.y + (dy * Math.min(index, 4)) / 4 };
    if (pointer === "touch") {
      const type = { start: "touchStart", move: "touchMove", end: "touchEnd" }[phase];
      await cdp.send("Input.dispatchTouchEvent", { type, touchPoints: phase === "end" ? [] : [point] });
    } else {
      const type = { start: "mousePressed", move: "mouseMoved", end: "mouseReleased" }[phase];
      await cdp.send("Input.dispatchMouseEvent", { type, ...point, button: "left", pointerType: pointer });
    }
  }
}
