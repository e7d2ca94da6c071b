// What the rules draw on the board: marked squares, and lines between cells.

import { byId } from "../base/dom.js";
import { game, shown } from "../game/game.js";
import { placeOf, shape } from "../game/squares.js";

const TINTS = 4;

/** Every label that the game has shown so far, such as "hill". */
export const labelsSoFar = () => [
  ...new Set(game.plies.flatMap(({ position }) => Object.keys(position.marked))),
];

/** The class that colours a label's squares. */
export const tintOf = (label, labels) => `zone zone-${labels.indexOf(label) % TINTS}`;

export function labelsOn(cellId) {
  const { marked } = shown().position;
  return Object.keys(marked).filter((label) => marked[label].includes(cellId));
}

export function drawDecor() {
  const { marked, lines } = shown().position;
  for (const cell of byId("board").querySelectorAll(".zone")) {
    cell.classList.remove(...[...cell.classList].filter((name) => name.startsWith("zone")));
    cell.removeAttribute("title");
  }
  const labels = labelsSoFar();
  const isMostlyMarked = Object.values(marked).flat().length > shape.squares.size / 3;
  byId("board").classList.toggle("faint", isMostlyMarked);
  for (const [label, cellIds] of Object.entries(marked)) {
    for (const cell of cellIds.map(byId)) {
      cell.classList.add(...tintOf(label, labels).split(" "));
      cell.title = labelsOn(cell.id).join(", ");
    }
  }
  byId("lines").setAttribute("viewBox", `0 0 ${shape.files} ${shape.ranks}`);
  byId("lines").firstElementChild.setAttribute("d", lines.map(sharedEdge).join(""));
}

/** An SVG path, in cells from the top left corner as White sees it. */
function sharedEdge(neighbours) {
  const [[row, col], [otherRow, otherCol]] = neighbours.map(placeOf);
  const [x, y] = [Math.max(col, otherCol), shape.ranks - Math.max(row, otherRow)];
  return row === otherRow ? `M${x} ${y}v-1` : `M${x} ${y}h1`;
}
