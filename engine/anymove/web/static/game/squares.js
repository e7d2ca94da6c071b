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

/** The cell ids in rows, as White sees them. */
export const ROWS = [...RANKS].reverse().map((rank) => [...FILES].map((file) => file + rank));

export const isDark = (cellId) => placeOf(cellId).reduce((row, col) => row + col) % 2 === 0;

/** The origin of a drop is its first two characters as well, such as "N@". */
export const originOf = (uci) => uci.slice(0, 2);
export const destinationOf = (uci) => uci.slice(2, 4);
export const promotionOf = (uci) => uci.slice(4);
