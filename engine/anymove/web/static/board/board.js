// Drawing the board: its cells, its men and its highlights.

import { byId, make } from "../base/dom.js";
import { game, isLookingBack, isMidMove, kindOf, shown } from "../game/game.js";
import { castlingTo, onlyManToDrop, targetsOf } from "../game/moves.js";
import { colorOf, pieceOn } from "../game/pieces.js";
import { destinationOf, getCellId, isDark, rowsOfNames, shape } from "../game/squares.js";
import { animate } from "./animation.js";
import { labelsOn } from "./decor.js";
import { figure, isMarkedRoyal, nameOf, shapeOf } from "./figures.js";

const board = byId("board");
let cells = [];
let built = "";

let wantsFlip = false;

export let flipped = false;

export function buildBoard() {
  const { board: ground, men, wall, falls } = game.look;
  Object.assign(document.body.dataset, { board: ground, men, wall });
  byId("flip").ariaDisabled = String(falls);
  setFlipped(wantsFlip);
  const wanted = JSON.stringify([shape.files, shape.ranks, ...shape.squares]);
  if (wanted === built) return;
  built = wanted;
  const row = (names) => make("div", { role: "row" }, ...names.map(makeCell));
  board.replaceChildren(...rowsOfNames().map(row));
  cells = [...board.querySelectorAll(".cell")];
  (byId(getCellId(1, shape.files >> 1)) ?? cells[0]).tabIndex = 0;
  for (const name of ["files", "ranks"]) document.body.style.setProperty(`--${name}`, shape[name]);
  if (flipped) turnRound();
}

function makeCell(id) {
  const className = isDark(id) ? "cell dark" : "cell";
  const cell = shape.squares.has(id)
    ? make("div", { id, className, role: "gridcell", tabIndex: -1, ariaLabel: id })
    : make("div", { className: "hole", role: "gridcell", ariaLabel: "no square" });
  Object.assign(cell.dataset, { file: id[0], rank: id.slice(1) });
  return cell;
}

/** The elements themselves change order, so that a screen reader meets them as they are seen. */
function turnRound() {
  for (const parent of [board, ...board.children]) parent.append(...[...parent.children].reverse());
}

/** A board on which men fall stays upright. */
export function setFlipped(wanted) {
  wantsFlip = wanted;
  if (flipped === (wanted && !game?.look.falls)) return;
  flipped = !flipped;
  const focused = document.activeElement;
  turnRound();
  byId("table").classList.toggle("flipped", flipped);
  focused.focus({ preventScroll: true });
  byId("flip").ariaPressed = String(flipped);
}

/** `before` is the ply that was on the board, or null if it was of another game. */
export function drawMen(before) {
  const ply = shown();
  for (const man of board.querySelectorAll(".man")) {
    if (!before || !(man.id in ply.cells)) man.remove();
  }
  for (const [id, cellId] of Object.entries(ply.cells)) {
    const man = byId(id) ?? Object.assign(figure(id), { id });
    if (man.parentElement?.id !== cellId) byId(cellId).append(man);
    // Scripts find men by these classes, so the figures in legends and pockets do without them.
    man.classList.toggle("fixed", kindOf(id).stone);
    man.classList.toggle("fairy", kindOf(id).fairy);
    man.classList.toggle("promoted", ply.position.promoted.includes(cellId));
    man.classList.toggle("royal", isMarkedRoyal(id, ply));
  }
  if (before && before !== ply) {
    const isNext = !isMidMove() && game.plies[game.cursor - 1] === before;
    animate(before, ply, isNext ? ply.move : null);
  }
  board.classList.toggle("past", isLookingBack());
}

/** Mark the walls, the last move, checks, and where the selected man may go. */
export function drawMarks(selected) {
  const { move, position } = shown();
  const targets = targetsOf(selected);
  const drops = markedDrops();
  const stops = move?.uci.split(",").map(destinationOf);
  const last = move ? [...Object.entries(move.shifts).flat(), ...stops] : [];
  for (const cell of cells) {
    const pieceId = pieceOn(cell.id);
    const isOwn = targets.includes(cell.id);
    const target = isOwn || drops.includes(cell.id);
    const marks = {
      selected: pieceId !== null && pieceId === selected,
      target,
      drop: target && !isOwn,
      decisive: position.decisive.includes(cell.id),
      castling: Boolean(castlingTo(selected, cell.id)),
      waiting: isOwn && !isMidMove() && colorOf(selected) !== position.turn,
      wall: position.walls.includes(cell.id),
      last: last.includes(cell.id),
      check: position.checks.includes(cell.id),
    };
    for (const [name, holds] of Object.entries(marks)) cell.classList.toggle(name, holds);
    cell.ariaSelected = String(marks.selected);
    cell.ariaLabel = labelOf(cell.id, pieceId, marks);
  }
  for (const button of document.querySelectorAll(".pocket button")) {
    button.ariaPressed = String(button.id === selected);
  }
}

/** Where a stone may be put, unless that is every empty cell. */
function markedDrops() {
  const [stone, { men, walls }] = [onlyManToDrop(), shown().position];
  const cellIds = stone && shapeOf(stone) === "stone" ? targetsOf(stone) : [];
  return cellIds.length + Object.keys(men).length + walls.length < cells.length ? cellIds : [];
}

function labelOf(cellId, pieceId, { check, target, castling, wall, decisive }) {
  const vacant = wall ? game.look.wall : "empty";
  const man = pieceId ? nameOf(pieceId) : vacant;
  const promoted = shown().position.promoted.includes(cellId) && "promoted";
  const royal = pieceId && isMarkedRoyal(pieceId, shown()) && "royal";
  const offer = shown().next?.wall ? `possible ${game.look.wall}` : "possible move";
  const marks = [check && "in check", decisive && "decisive", (target || castling) && offer];
  return [cellId, man, promoted, royal, ...labelsOn(cellId), ...marks].filter(Boolean).join(", ");
}
