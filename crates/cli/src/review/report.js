// The replay and the better lines of an HTML report. html.rs writes every board, so no rule is needed here.

const REPLAY_STEP_MS = 200;
const LINE_STEP_MS = 900;

/** @typedef {{ arrows: [played: string, best: string] | null, cells: number[], isSlip?: boolean }} Marks */

const find = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const [scrubber, caption, player] = [find("scrubber"), find("caption"), find("play")];
/** @type {[ranks: string, remark: string, marks: Marks | null][]} */
const frames = JSON.parse(find("moves").textContent);
const sleep = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let timer = 0;

/** @param {Element} board @param {string} ranks @param {Marks | null} marks */
function draw(board, ranks, marks) {
  for (const [index, cell] of [...board.children].entries()) {
    const rank = ranks.charCodeAt(index) - "0".charCodeAt(0);
    cell.textContent = rank ? String(2 ** rank) : "";
    cell.className = `t${cell.textContent}${marks?.cells.includes(index) ? " marked" : ""}`;
  }
  board.setAttribute("data-played", marks?.arrows?.[0] ?? "");
  board.setAttribute("data-best", marks?.arrows?.[1] ?? "");
}

/** @param {number} moves */
function show(moves) {
  clearTimeout(timer);
  player.textContent = "Play";
  scrubber.valueAsNumber = moves;
  const [ranks, remark, marks] = frames[scrubber.valueAsNumber] ?? ["", "", null];
  draw(/** @type {Element} */ (find("replay").firstElementChild), ranks, marks);
  caption.textContent = remark;
}

/** It stops at the next costly move. @param {number} moves */
function playFrom(moves) {
  show(moves);
  if (moves >= frames.length - 1 || frames[moves]?.[2]?.isSlip === false) return;
  player.textContent = "Pause";
  timer = setTimeout(playFrom, REPLAY_STEP_MS, moves + 1);
}

/** @param {HTMLButtonElement} button */
async function playLine(button) {
  const board = button.closest("li")?.firstElementChild;
  if (!board || board.ariaBusy) return;
  /** @type {[[ranks: string, move: string][], last: string]} */
  const [line, last] = JSON.parse(button.dataset.line ?? "");
  const original = board.cloneNode(true);
  board.ariaBusy = "true";
  for (const [ranks, move] of [...line, /** @type {const} */ ([last, ""])]) {
    draw(board, ranks, { arrows: ["", move], cells: [] });
    await sleep(LINE_STEP_MS);
  }
  board.replaceWith(original);
}

scrubber.oninput = () => show(scrubber.valueAsNumber);
find("back").onclick = () => show(scrubber.valueAsNumber - 1);
find("on").onclick = () => show(scrubber.valueAsNumber + 1);
player.onclick = () => {
  if (player.textContent === "Pause") show(scrubber.valueAsNumber);
  else playFrom((scrubber.valueAsNumber + 1) % frames.length);
};
for (const link of document.querySelectorAll("a")) {
  if (link.dataset.moves) link.onclick = () => show(Number(link.dataset.moves));
}
for (const button of document.querySelectorAll("button")) {
  if (button.dataset.line) button.onclick = () => playLine(button);
}
addEventListener("keydown", ({ key, target }) => {
  const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
  if (step && target !== scrubber) show(scrubber.valueAsNumber + step);
});
show(frames.length - 1);

export {};
