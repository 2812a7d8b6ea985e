// The replay of an HTML report. html.rs writes every board, so no rule is needed here.

const find = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const [scrubber, caption, cells] = [find("scrubber"), find("caption"), find("replay").querySelectorAll("i")];
/** @type {[ranks: string, remark: string, arrows: [played: string, best: string] | null][]} */
const frames = JSON.parse(find("moves").textContent);

/** @param {number} moves */
function show(moves) {
  scrubber.valueAsNumber = moves;
  const [ranks, remark, arrows] = frames[scrubber.valueAsNumber] ?? ["", ""];
  for (const [index, cell] of cells.entries()) {
    const rank = ranks.charCodeAt(index) - "0".charCodeAt(0);
    cell.textContent = rank ? String(2 ** rank) : "";
    cell.className = `t${cell.textContent}`;
  }
  caption.textContent = remark;
  cells[0]?.parentElement?.setAttribute("data-played", arrows?.[0] ?? "");
  cells[0]?.parentElement?.setAttribute("data-best", arrows?.[1] ?? "");
}

scrubber.oninput = () => show(scrubber.valueAsNumber);
find("back").onclick = () => show(scrubber.valueAsNumber - 1);
find("on").onclick = () => show(scrubber.valueAsNumber + 1);
for (const link of document.querySelectorAll("a")) {
  if (link.dataset.moves) link.onclick = () => show(Number(link.dataset.moves));
}
addEventListener("keydown", ({ key, target }) => {
  const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
  if (step && target !== scrubber) show(scrubber.valueAsNumber + step);
});
show(frames.length - 1);

export {};
