// The men: their ids, their glyphs and where they stand.

import { getCellId, placeOf } from "./squares.js";

const GLYPHS = { k: "♔♚", q: "♕♛", r: "♖♜", b: "♗♝", n: "♘♞", p: "♙♟" };

// The id of the man on each cell.
let occupants = {};

/** As the open game calls its sides. */
export const COLOR_NAMES = { w: "White", b: "Black" };

/** From each id, such as "n-2-b", to [row, col]. It is changed in place, and so always current. */
export const piecePositions = {};

/** A letter, or for a promoted man that keeps its letter, such as "+p", that with its plus. */
export const typeOf = (pieceId) => pieceId.slice(0, pieceId.indexOf("-"));
export const letterOf = (pieceId) => typeOf(pieceId).at(-1);
export const colorOf = (pieceId) => pieceId.at(-1);
export const hasFigure = (pieceId) => letterOf(pieceId) in GLYPHS;

/** Between an id and a FEN letter, which is upper case for White. */
export const symbolOf = (id) => (colorOf(id) === "w" ? typeOf(id).toUpperCase() : typeOf(id));
export const idOf = (symbol, number = 1) =>
  `${symbol.toLowerCase()}-${number}-${symbol === symbol.toLowerCase() ? "b" : "w"}`;

/** The glyph of a man. A type that chess does not have shows as its FEN letter. */
export function getPieceUnicode(pieceId) {
  const letter = letterOf(pieceId);
  return (GLYPHS[letter] ?? letter.toUpperCase() + letter)[colorOf(pieceId) === "w" ? 0 : 1];
}

export function cellOf(pieceId) {
  return Object.hasOwn(piecePositions, pieceId) ? getCellId(...piecePositions[pieceId]) : null;
}

export const pieceOn = (cellId) => occupants[cellId] ?? null;

export function placeMen(cells) {
  for (const pieceId of Object.keys(piecePositions)) delete piecePositions[pieceId];
  for (const [pieceId, cellId] of Object.entries(cells)) piecePositions[pieceId] = placeOf(cellId);
  occupants = Object.fromEntries(Object.entries(cells).map((pair) => pair.reverse()));
}

/**
 * The cell of each id, for a position's `men`. `before` is the same for the position before it,
 * and `shifts` are those of the move between. Whatever else the move did shows in the difference.
 */
export function identify(men, before = {}, shifts = {}) {
  const cells = {};
  const unnamed = new Map(Object.entries(men));
  const name = (pieceId, cellId) => {
    if (pieceId in cells || unnamed.get(cellId) !== symbolOf(pieceId)) return;
    cells[pieceId] = cellId;
    unnamed.delete(cellId);
  };
  const old = Object.entries(before);
  for (const [pieceId, from] of old) name(pieceId, shifts[from]);
  for (const [pieceId, from] of old) name(pieceId, from);
  // A man that is gone from one cell and new on another was put there by the move.
  for (const cellId of unnamed.keys()) for (const [pieceId] of old) name(pieceId, cellId);
  for (const [cellId, symbol] of unnamed) {
    let number = 1;
    while (idOf(symbol, number) in cells) number += 1;
    name(idOf(symbol, number), cellId);
  }
  return cells;
}
