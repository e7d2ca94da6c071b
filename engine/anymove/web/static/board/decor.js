// What the rules draw on the board: marked squares, and lines between cells.

import { byId } from "../base/dom.js";
import { game, shown } from "../game/game.js";
import { getCellId, placeOf, shape } from "../game/squares.js";

const TINTS = 4;
const PALACE = "palace";

const hasPoints = () => ["points", "river"].includes(game.look.board);

/** Every label that the game has tinted so far, such as "hill". Among lines, a palace is drawn. */
export function labelsSoFar() {
  const labels = new Set(game.plies.flatMap(({ position }) => Object.keys(position.marked)));
  return [...labels].filter((label) => label !== PALACE || !hasPoints());
}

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
  for (const label of labels) {
    for (const cell of (marked[label] ?? []).map(byId)) {
      cell.classList.add(...tintOf(label, labels).split(" "));
      cell.title = labelsOn(cell.id).join(", ");
    }
  }
  draw("lines", lines.map(sharedEdge));
  draw("grid", hasPoints() ? [...shape.squares].flatMap((at) => linesFrom(at, marked[PALACE])) : []);
}

function draw(id, paths) {
  byId(id).setAttribute("viewBox", `0 0 ${shape.files} ${shape.ranks}`);
  byId(id).firstElementChild.setAttribute("d", paths.join(""));
}

/** To the next point on the right and the next above, and across a palace from its middle. */
function linesFrom(cellId, palace = []) {
  const [row, col] = placeOf(cellId);
  const start = `M${col + 0.5} ${shape.ranks - row - 0.5}`;
  const isInner = col > 0 && col < shape.files - 1;
  const isBank = game.look.board === "river" && row + 1 === shape.ranks >> 1 && isInner;
  const corners = [-1, 1].flatMap((up) => [-1, 1].map((right) => getCellId(row + up, col + right)));
  return [
    getCellId(row, col + 1) && `${start}h1`,
    getCellId(row + 1, col) && !isBank && `${start}v-1`,
    corners.every((corner) => palace.includes(corner)) && `${start}m-1 -1l2 2m0 -2l-2 2`,
  ].filter(Boolean);
}

/** An SVG path, in cells from the top left corner as White sees it. */
function sharedEdge(neighbours) {
  const [[row, col], [otherRow, otherCol]] = neighbours.map(placeOf);
  const [x, y] = [Math.max(col, otherCol), shape.ranks - Math.max(row, otherRow)];
  return row === otherRow ? `M${x} ${y}v-1` : `M${x} ${y}h1`;
}
