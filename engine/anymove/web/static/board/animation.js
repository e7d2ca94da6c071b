// Showing how one position became the next, from their difference alone.

import { byId } from "../base/dom.js";
import { pieceOn } from "../game/pieces.js";

const GLIDE_MS = 180;
const EFFECT_MS = 520;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let lastShown = 0;

/** `move` is given only for one step forward. The men are already on their new cells. */
export function animate(before, after, move) {
  // At speed a man would still be on its way when the next one sets off.
  const hurried = performance.now() - lastShown < GLIDE_MS;
  lastShown = performance.now();
  if (hurried || stillness.matches) return;
  for (const [pieceId, to] of Object.entries(after.cells)) {
    const from = before.cells[pieceId];
    if (from && from !== to) glide(pieceId, [from, to]);
  }
  if (move) showEffects(before, after, move);
}

function showEffects(before, after, { shifts, victims }) {
  const isEmpty = (cellId) => !(cellId in after.position.men);
  const emptied = new Set();
  let moverGone = false;
  for (const [pieceId, from] of Object.entries(before.cells)) {
    const to = shifts[from];
    if (pieceId in after.cells) {
      // A captor that stays where it is strikes out and comes back.
      if (to && to !== from && after.cells[pieceId] === from) glide(pieceId, [from, to, from]);
    } else if (isEmpty(to ?? from)) {
      emptied.add(to ?? from);
      moverGone ||= Boolean(to);
    } else if (to) {
      // It arrives as another man: promoted, or of the other colour.
      glide(pieceOn(to), [from, to]);
    }
  }
  for (const pieceId of Object.keys(after.cells)) if (!(pieceId in before.cells)) appear(pieceId);
  // The victims of an ordinary capture go quietly.
  if (moverGone || [...emptied].some((cellId) => !victims.includes(cellId))) emptied.forEach(burst);
}

function appear(pieceId) {
  byId(pieceId).animate({ scale: [1.4, 1] }, { duration: 2 * GLIDE_MS, easing: "ease-out" });
}

/** Move a man along some cells, the last of which is its own. */
function glide(pieceId, path) {
  const man = byId(pieceId);
  // A man that was dragged is already where it is going.
  if (man.classList.contains("held")) return;
  const home = man.parentElement.getBoundingClientRect();
  const frames = path.map((cellId) => {
    const { left, top } = byId(cellId).getBoundingClientRect();
    return { translate: `${left - home.left}px ${top - home.top}px`, zIndex: 2 };
  });
  man.animate(frames, { duration: GLIDE_MS * (path.length - 1), easing: "ease-out" });
}

function burst(cellId) {
  const cell = byId(cellId);
  cell.classList.add("blast");
  const fading = cell.animate({ "--blast": [1, 0] }, { duration: EFFECT_MS, easing: "ease-in" });
  fading.onfinish = () => cell.classList.remove("blast");
}
