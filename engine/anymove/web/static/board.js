// Drawing the board: its cells, its men and its highlights.

import { byId, make } from "./dom.js";
import { figure, nameOf } from "./figures.js";
import { game, getPieceMoves } from "./game.js";
import { cellOf, colorOf, piecePositions, typeOf } from "./pieces.js";
import { getCellId } from "./squares.js";

const GLIDE_MS = 170;

const board = byId("board");
const cells = [];
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
let lastDrawn = 0;

export let flipped = false;

export function buildBoard() {
  for (let row = 7; row >= 0; row -= 1) {
    const rank = make("div", { role: "row" });
    for (let col = 0; col < 8; col += 1) {
      const id = getCellId(row, col);
      const className = (row + col) % 2 ? "cell" : "cell dark";
      const cell = make("div", { id, className, role: "gridcell", tabIndex: -1, ariaLabel: id });
      [cell.dataset.file, cell.dataset.rank] = id;
      cells.push(rank.appendChild(cell));
    }
    board.append(rank);
  }
  byId("e2").tabIndex = 0;
}

/** The elements themselves change order, so that a screen reader meets them as they are seen. */
export function setFlipped(wanted) {
  if (wanted === flipped) return;
  flipped = wanted;
  const focused = document.activeElement;
  for (const parent of [board, ...board.children]) parent.append(...[...parent.children].reverse());
  focused.focus({ preventScroll: true });
  byId("flip").ariaPressed = String(flipped);
}

export function clearMen() {
  for (const cell of cells) cell.replaceChildren();
}

export function drawMen() {
  // At speed a man would still be on its way when the next one sets off.
  const glides = !stillness.matches && performance.now() - lastDrawn > GLIDE_MS;
  lastDrawn = performance.now();
  for (const man of board.querySelectorAll(".man")) {
    if (!(man.id in piecePositions)) man.remove();
  }
  for (const pieceId of Object.keys(piecePositions)) {
    const man = byId(pieceId) ?? newMan(pieceId);
    const [from, to] = [man.parentElement, byId(cellOf(pieceId))];
    if (from === to) continue;
    to.append(man);
    if (from && glides) glide(man, from, to);
  }
}

function newMan(id) {
  return Object.assign(figure(typeOf(id), colorOf(id), game.legend[typeOf(id)]), { id });
}

function glide(man, from, to) {
  const offset = `${from.offsetLeft - to.offsetLeft}px ${from.offsetTop - to.offsetTop}px`;
  const aloft = { zIndex: 2, pointerEvents: "none" };
  const frames = [{ translate: offset, ...aloft }, { translate: "0 0", ...aloft }];
  man.animate(frames, { duration: GLIDE_MS, easing: "ease-out" });
}

/** Mark the last move, a check, and where the selected man may go. */
export function drawMarks(selected) {
  const targets = getPieceMoves(selected).map((place) => getCellId(...place));
  const last = Object.entries(game.moves.at(-1)?.shifts ?? {}).flat();
  for (const cell of cells) {
    const pieceId = cell.firstElementChild?.id;
    const target = targets.includes(cell.id);
    const marks = {
      selected: pieceId === selected,
      target,
      waiting: target && colorOf(selected) !== game.position.turn,
      last: last.includes(cell.id),
      check: cell.id === game.position.check,
    };
    for (const [name, holds] of Object.entries(marks)) cell.classList.toggle(name, holds);
    cell.ariaSelected = String(marks.selected);
    cell.ariaLabel = labelOf(cell.id, pieceId, marks);
  }
}

function labelOf(cellId, pieceId, { check, target }) {
  const man = pieceId && nameOf(typeOf(pieceId), colorOf(pieceId), game.legend[typeOf(pieceId)]);
  const words = [cellId, man ?? "empty", check && "in check", target && "possible move"];
  return words.filter(Boolean).join(", ");
}
