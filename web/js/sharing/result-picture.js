// A game as a picture in the theme's colours, for the system's share sheet.

import { isAbort } from "../base/async.js";
import { make } from "../base/dom.js";
import { t } from "../base/language.js";
import { counted, messageOf } from "../base/words.js";
import { dayOf } from "../game/daily.js";
import { isHelped } from "../store/summary.js";
import { ADDRESS, download } from "../system.js";
import { noteOnReach } from "../view/link-field.js";
import { notify } from "../view/notices.js";
import { makeFace } from "../view/tile.js";

/** @import { GameSummary } from "../store/summary.js" */

const [WIDTH, HEIGHT, MARGIN] = [1080, 1350, 70];
const [BOARD_TOP, BOARD_SIDE] = [270, WIDTH - 2 * MARGIN];

/** @param {GameSummary} game */
function draw(game) {
  const { setup, state } = game;
  const canvas = make("canvas", { width: WIDTH, height: HEIGHT });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const page = getComputedStyle(document.body);
  const colour = (/** @type {string} */ name, style = page) => style.getPropertyValue(`--${name}`);
  /** @param {string} fill @param {[number, number, number, number]} shape */
  const box = (fill, ...shape) => {
    pen.fillStyle = fill;
    pen.beginPath();
    pen.roundRect(...shape, 10);
    pen.fill();
  };
  /** @param {string} text @param {number} size @param {CanvasTextAlign} textAlign @param {number} x @param {number} y */
  const write = (text, size, textAlign, x, y, fillStyle = colour("text"), room = BOARD_SIDE) => {
    const font = `bold ${size}px ${page.fontFamily}`;
    Object.assign(pen, { font, textAlign, fillStyle });
    pen.fillText(text, x, y + pen.measureText("0").actualBoundingBoxAscent / 2, room);
  };

  box(colour("page"), -MARGIN, -MARGIN, 2 * WIDTH, 2 * HEIGHT);
  const day = dayOf(game);
  const facts = [day && t("mark-daily", { day }), counted(state.moves, "move"), isHelped(game) && t("mark-helped")];
  write(counted(state.score, "point"), 104, "left", MARGIN, 120);
  write(facts.filter(Boolean).join(" · "), 40, "left", MARGIN, 210);
  write(
    `2048 · ${noteOnReach() ? "twenty48" : ADDRESS.replace(/^\w+:\/\/|\/$/g, "")}`,
    40,
    "right",
    WIDTH - MARGIN,
    HEIGHT - MARGIN,
  );

  const pitch = BOARD_SIDE / (Math.max(setup.rows, setup.columns) + 0.12);
  const [gap, side] = [0.12 * pitch, 0.88 * pitch];
  const [width, height] = [setup.columns * pitch + gap, setup.rows * pitch + gap];
  const [left, top] = [(WIDTH - width) / 2, BOARD_TOP + (BOARD_SIDE - height) / 2];
  box(colour("board"), left, top, width, height);
  for (const [cell, rank] of state.cells.entries()) {
    const [x, y] = [left + gap + (cell % setup.columns) * pitch, top + gap + Math.floor(cell / setup.columns) * pitch];
    const face = document.body.appendChild(makeFace(rank));
    const style = getComputedStyle(face);
    box(rank ? colour("tile", style) : colour("cell"), x, y, side, side);
    const size = side * (Number(colour("text-scale", style)) || 0.518);
    if (rank) write(face.textContent, size, "center", x + side / 2, y + side / 2, colour("tile-text", style), side);
    face.remove();
  }
  return canvas;
}

/** Where there is no share sheet, the picture is saved as a file. @param {GameSummary} game */
export async function shareResult(game) {
  /** @type {Blob | null} */
  const drawn = await new Promise((resolve) => draw(game).toBlob(resolve));
  const file = new File([drawn ?? ""], `twenty48-${game.state.score}.png`, { type: "image/png" });
  const run = async () => {
    try {
      if (navigator.canShare?.({ files: [file] })) await navigator.share({ files: [file] });
      else if (await download(file.name, file)) notify("share", t("picture-saved", { file: file.name }));
    } catch (error) {
      // A browser opens the sheet only just after a tap, and the first picture may take longer than that.
      const action = { label: t("try-again"), run };
      if (!isAbort(error)) notify("share", t("not-shared", { cause: messageOf(error) }), { action });
    }
  };
  await run();
}
