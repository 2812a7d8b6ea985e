// The replay of an HTML report. html.rs writes every board, so no rule is needed here.

const find = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const [scrubber, caption, cells] = [find("scrubber"), find("caption"), find("replay").querySelectorAll("i")];
/** @type {[ranks: string, remark: string][]} */
const frames = JSON.parse(find("moves").textContent);

/** @param {number} moves */
function show(moves) {
  scrubber.valueAsNumber = moves;
  const [ranks, remark] = frames[scrubber.valueAsNumber] ?? ["", ""];
  for (const [index, cell] of cells.entries()) {
    const rank = ranks.charCodeAt(index) - "0".charCodeAt(0);
    cell.textContent = rank ? String(2 ** rank) : "";
    cell.className = `t${cell.textContent}`;
  }
  caption.textContent = `Moves made: ${scrubber.value}. ${remark}`;
}

scrubber.oninput = () => show(scrubber.valueAsNumber);
for (const link of document.querySelectorAll("a")) {
  if (link.dataset.moves) link.onclick = () => show(Number(link.dataset.moves));
}
addEventListener("keydown", ({ key, target }) => {
  const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
  if (step && target !== scrubber) show(scrubber.valueAsNumber + step);
});
show(frames.length - 1);

export {};
