// Invented screenshots of other apps, drawn by a browser. They share no code with the classifier's trainer.

/** Numbers from 0 to 1. */
function generator(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Runs in the browser. */
async function paint(scene) {
  const { width, height, rows, columns, cells, side, gap, left, top, font } = scene;
  await document.fonts.load(`20px ${font}`);
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  const box = (colour, ...shape) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(...shape, scene.radius * side);
    pen.fill();
  };
  const write = (colour, text, size, x, y, room = Infinity) => {
    pen.font = `${size}px ${font}`;
    pen.font = `${size * Math.min(1, room / pen.measureText(text).width)}px ${font}`;
    Object.assign(pen, { fillStyle: colour, textAlign: "center", textBaseline: "middle" }).fillText(text, x, y);
  };
  const [across, down] = [columns, rows].map((count) => count * (side + gap) + gap);
  pen.fillStyle = scene.page;
  pen.fillRect(0, 0, width, height);
  pen.translate(left + across / 2, top + down / 2);
  pen.rotate(scene.tilt);
  pen.translate(-across / 2, -down / 2);

  write(scene.ink, "2048", 0.7 * side, 0.2 * across, -1.3 * side);
  for (const [place, label] of ["SCORE", "BEST"].entries()) {
    const x = across * (0.5 + 0.26 * place);
    box(scene.board, x, -1.7 * side, 0.24 * across, 0.6 * side);
    write(scene.ink, label, 0.14 * side, x + 0.12 * across, -1.57 * side);
    write(scene.ink, scene.scores[place], 0.26 * side, x + 0.12 * across, -1.3 * side, 0.22 * across);
    box(scene.tiles[3 + place].fill, across * 0.55 * place, down + 0.4 * side, 0.45 * across, 0.45 * side);
    write(
      scene.tiles[3 + place].ink,
      ["New game", "Undo"][place],
      0.2 * side,
      across * (0.22 + 0.55 * place),
      down + 0.63 * side,
    );
  }
  box(scene.board, 0, 0, across, down);
  for (const [cell, rank] of cells.entries()) {
    const [x, y] = [cell % columns, Math.floor(cell / columns)].map((index) => gap + index * (side + gap));
    box(scene.tiles[rank].fill, x, y, side, side);
    if (rank)
      write(scene.tiles[rank].ink, String(2 ** rank), scene.text * side, x + side / 2, y + side / 2, scene.room * side);
  }
  if (scene.veil) {
    pen.globalAlpha = scene.veil;
    box(scene.page, 0, 0, across, down);
    pen.globalAlpha = 1;
    write(
      scene.ink,
      "Game over!",
      0.42 * side,
      across / 2,
      Math.floor(rows / 2) * (side + gap) + gap / 2,
      0.8 * across,
    );
  }
  const blob = await pen.canvas.convertToBlob(scene.encoding);
  const reader = new FileReader();
  await new Promise((onload) => Object.assign(reader, { onload }).readAsDataURL(blob));
  return reader.result.split(",")[1];
}

/**
 * A seed's picture and the board in it, or that of `given`. The page must know the fonts.
 * A tenth have a veil, a seventh a tilt, a third are cropped to the board, and half are JPEG or WebP.
 */
export async function screenshot(page, seed, fonts, given = {}) {
  const random = generator(seed);
  const between = (low, high) => low + (high - low) * random();
  const pick = (options) => options[Math.floor(random() * options.length)];
  const square = pick([4, 4, 4, 4, 4, 4, 3, 5, 5, 6, 8]);
  const { rows = square, columns = random() < 0.08 ? pick([3, 4, 5]) : square } = given;
  const veil = random() < 0.1 ? between(0.3, 0.6) : 0;
  const [largest, filled] = [Math.floor(between(3, 18)), veil ? 1 : between(0.2, 1)];
  const deal = (_, cell) => (cell < 2 || random() < filled ? 1 + Math.floor(largest * random() ** 1.7) : 0);
  const dealt = Array.from({ length: rows * columns }, deal).map((rank) => [random(), rank]);
  const cells = given.cells ?? dealt.sort((a, b) => a[0] - b[0]).map(([, rank]) => rank);

  const [isDark, hue, turn] = [random() < 0.45, between(0, 360), between(8, 70)];
  const colour = (lightness, chroma, shift = 0) => `oklch(${lightness} ${chroma} ${hue + shift})`;
  const boardLightness = isDark ? between(0.2, 0.35) : between(0.62, 0.8);
  const tiles = Array.from({ length: 19 }, (_, rank) => {
    if (rank === 0) return { fill: colour(boardLightness + between(0.04, 0.09), 0.02) };
    const lightness = between(0.42, 0.95);
    const ink = lightness > 0.72 ? colour(between(0.15, 0.42), 0.03) : colour(between(0.96, 1), 0.01);
    return { fill: colour(lightness, between(0.04, 0.18), rank * turn), ink };
  });
  const side = Math.round(between(Math.sqrt(40), Math.sqrt(1000 / Math.max(rows, columns))) ** 2);
  const gap = Math.max(2, Math.round(side * between(0.04, 0.15)));
  const tilt = random() < 1 / 7 ? between(-0.06, 0.06) : 0;
  const isCropped = random() < 1 / 3;
  const margin = (most) => Math.round(side * (Math.abs(tilt) * square + between(0, isCropped ? 0.15 : most)));
  const [left, top] = [margin(pick([0.5, 4])), margin(2) + (isCropped ? 0 : 2 * side)];
  const type = pick(["png", "png", "png", "jpeg", "jpeg", "webp"]);
  const scene = {
    ...{ rows, columns, cells, tiles, side, gap, left, top, tilt, veil, font: pick(fonts) },
    width: left + columns * (side + gap) + gap + margin(pick([0.5, 4])),
    height: top + rows * (side + gap) + gap + margin(3),
    page: colour(isDark ? between(0.1, 0.2) : between(0.93, 1), 0.015),
    board: colour(boardLightness, 0.025),
    ink: colour(isDark ? 0.9 : 0.35, 0.03),
    radius: between(0, 0.2),
    text: between(0.3, 0.56),
    room: between(0.72, 0.9),
    scores: [0, 1].map(() => String(4 * Math.floor(between(0, 30_000)))),
    encoding: { type: `image/${type}`, quality: between(0.4, 0.95) },
  };
  const buffer = Buffer.from(await page.evaluate(paint, scene), "base64");
  return { rows, columns, cells, file: { name: `${seed}.${type}`, mimeType: scene.encoding.type, buffer } };
}
