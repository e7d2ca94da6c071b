// The men: their ids, their glyphs and where they stand.

import { getCellId, placeOf } from "./squares.js";

const GLYPHS = { k: "♔♚", q: "♕♛", r: "♖♜", b: "♗♝", n: "♘♞", p: "♙♟" };

export const COLOR_NAMES = { w: "White", b: "Black" };

/** From each id, such as "n-2-b", to [row, col]. It is changed in place, and so always current. */
export const piecePositions = {};

export const typeOf = (pieceId) => pieceId[0];
export const colorOf = (pieceId) => pieceId.at(-1);
export const hasFigure = (type) => type in GLYPHS;

/** The glyph of a man. A type that chess does not have shows as its FEN letter. */
export function getPieceUnicode(pieceId) {
  const type = typeOf(pieceId);
  return (GLYPHS[type] ?? type.toUpperCase() + type)[colorOf(pieceId) === "w" ? 0 : 1];
}

export function cellOf(pieceId) {
  return Object.hasOwn(piecePositions, pieceId) ? getCellId(...piecePositions[pieceId]) : null;
}

export function pieceOn(cellId) {
  return Object.keys(piecePositions).find((pieceId) => cellOf(pieceId) === cellId) ?? null;
}

/** Number the men of a new game, from a1 to h8. */
export function setUpMen(men) {
  for (const pieceId of Object.keys(piecePositions)) delete piecePositions[pieceId];
  for (const [cellId, symbol] of Object.entries(men)) {
    const type = symbol.toLowerCase();
    add(type, symbol === type ? "b" : "w", cellId);
  }
}

/** Carry out a move as the server describes it. */
export function shiftMen({ shifts, captured, promotion }) {
  if (captured) delete piecePositions[pieceOn(captured)];
  // All are found before any is moved, since two may change places.
  const movers = Object.entries(shifts).map(([from, to]) => [pieceOn(from), to]);
  for (const [pieceId, to] of movers) {
    if (promotion) {
      delete piecePositions[pieceId];
      add(promotion, colorOf(pieceId), to);
    } else {
      piecePositions[pieceId] = placeOf(to);
    }
  }
}

function add(type, color, cellId) {
  let number = 1;
  while (`${type}-${number}-${color}` in piecePositions) number += 1;
  piecePositions[`${type}-${number}-${color}`] = placeOf(cellId);
}
