export const SIZES = [
  [320, 568],
  [360, 560],
  [375, 553],
  [390, 720],
  [553, 375],
  [844, 390],
  [768, 1024],
  [1366, 657],
  [1920, 1080],
];

/**
 * What a player cannot see or reach, in the topmost panel or else in the page. Each control and each line of text
 * must come into view by scrolling that a player can do, with nothing over it. Those that match `fixed` must be in
 * view as they are.
 */
export function hiddenThings(page, fixed) {
  return page.evaluate(async (fixed) => {
    await Promise.all(document.getAnimations().map((animation) => animation.finished.catch(() => {})));
    const layer = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
    const faults = [];
    const nameOf = (element) =>
      `${element.id || element.localName} "${element.textContent.replace(/\s+/g, " ").trim().slice(0, 30)}"`;

    const scrollers = (element) => {
      const found = [];
      for (let parent = element; parent && parent !== document.body; parent = parent.parentElement) {
        if (/auto|scroll/.test(getComputedStyle(parent).overflowY)) found.push(parent);
      }
      // A drag on the game is a swipe, so only the docks beside it can scroll the page.
      return element.closest("aside") ? [...found, document.scrollingElement] : found;
    };
    /** Shares of a length: both ends, and points between that are too close for a control to fit between them. */
    const probes = (length, inset) => {
      const steps = Math.ceil(length / 30) + 1;
      return Array.from({ length: steps + 1 }, (_, step) => (inset + (step * (length - 2 * inset)) / steps) / length);
    };
    const check = (element, measure, mayScroll) => {
      const moved = mayScroll ? scrollers(element) : [];
      for (const scroller of moved) {
        const frame =
          scroller === document.scrollingElement ? new DOMRect(0, 0, 0, innerHeight) : scroller.getBoundingClientRect();
        scroller.scrollTop += measure().top + measure().height / 2 - frame.top - frame.height / 2;
      }
      const { left, top, width, height } = measure();
      for (const across of probes(width, 3)) {
        for (const down of probes(height, 4)) {
          const found = document.elementFromPoint(left + across * width, top + down * height);
          if (!element.contains(found) && !(element.disabled && found === element.parentElement))
            faults.push(`${nameOf(element)} is ${found ? `under ${nameOf(found)}` : "off the screen"}`);
        }
      }
      for (const scroller of moved) scroller.scrollTop = 0;
    };
    const isShown = (element) =>
      element.checkVisibility() && !element.closest(".unseen, [aria-hidden=true], .cells, option, textarea, noscript");

    for (const element of [...layer.querySelectorAll(`${fixed}, button, input, select, textarea`)].filter(isShown)) {
      const { width, height } = element.getBoundingClientRect();
      if (Math.min(width, height) < 16) faults.push(`${nameOf(element)} is only ${width}×${height}`);
      check(element, () => element.getBoundingClientRect(), !element.matches(fixed));
    }
    for (const texts = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT); texts.nextNode();) {
      const [range, { parentElement, data }] = [new Range(), texts.currentNode];
      if (!data.trim() || !isShown(parentElement) || parentElement.closest(".mini, h1")) continue;
      range.selectNode(texts.currentNode);
      const block = parentElement.closest("p, button, li, label, div");
      for (const [line, { width }] of [...range.getClientRects()].entries()) {
        if (width > 6) check(block ?? parentElement, () => range.getClientRects()[line], true);
      }
    }
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    return [...new Set(faults)];
  }, fixed);
}

export const overlap = (a, b) =>
  Math.max(0, Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x)) *
  Math.max(0, Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y));

/** Buttons and lines whose text is too large for them, and panels that scroll sideways. */
export const cutThings = (page) =>
  page.evaluate(() => {
    const layer = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
    const boxes = [...layer.querySelectorAll("button:not(.mini *), th, .body, header, .intro, .best-move, .choice")];
    return boxes
      .filter(
        (box) =>
          box.scrollWidth > box.clientWidth + 1 || (box.matches("button") && box.scrollHeight > box.clientHeight + 2),
      )
      .map((box) => `${box.id || box.localName} "${box.textContent.replace(/\s+/g, " ").slice(0, 30)}" is cut`);
  });
