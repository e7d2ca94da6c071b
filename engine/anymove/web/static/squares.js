// Cell ids and [row, col], with [0, 0] at a1.

const FILES = "abcdefgh";
const RANKS = "12345678";

/** The id of a cell, such as "e4" for (3, 4), or null if it is off the board. */
export function getCellId(row, col) {
  return RANKS[row] && FILES[col] ? FILES[col] + RANKS[row] : null;
}

export function placeOf(cellId) {
  return [RANKS.indexOf(cellId[1]), FILES.indexOf(cellId[0])];
}

export const originOf = (uci) => uci.slice(0, 2);
export const destinationOf = (uci) => uci.slice(2, 4);
export const promotionOf = (uci) => uci.slice(4);
