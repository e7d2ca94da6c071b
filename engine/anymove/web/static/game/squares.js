// The shape of the board, cell ids and [row, col], with [0, 0] at a1.

const FIRST_FILE = "a".charCodeAt();
const UCI = /^\+?(.@|[a-z]\d+)([a-z]\d+)(.*)$/;

/** The numbers of `files` and `ranks`, and the ids of the `squares` that exist. */
export let shape = { files: 0, ranks: 0, squares: new Set() };

export function setShape({ files, ranks, squares }) {
  shape = { files, ranks, squares: new Set(squares) };
}

const nameAt = (row, col) => String.fromCharCode(FIRST_FILE + col) + (row + 1);

/** The id of a cell, such as "e4" for (3, 4), or null if the board has none there. */
export function getCellId(row, col) {
  return shape.squares.has(nameAt(row, col)) ? nameAt(row, col) : null;
}

export function placeOf(cellId) {
  return [cellId.slice(1) - 1, cellId.charCodeAt() - FIRST_FILE];
}

/** The names in rows, as White sees them, with those of the squares that are missing. */
export function rowsOfNames() {
  const row = (rank) => Array.from({ length: shape.files }, (_, file) => nameAt(rank, file));
  return Array.from({ length: shape.ranks }, (_, rank) => row(rank)).reverse();
}

export const isDark = (cellId) => placeOf(cellId).reduce((row, col) => row + col) % 2 === 0;

/** These read one leg. The origin of a drop is its letter, such as "N@", promoted or not. */
export const originOf = (uci) => uci.match(UCI)[1];
export const destinationOf = (uci) => uci.match(UCI)[2];
export const promotionOf = (uci) => uci.match(UCI)[3];
