// Looking up a man's moves in the lists that the server sent, which have one leg of each.

import { game, isLookingBack, isMidMove, isPersonsTurn, shown } from "./game.js";
import { cellOf, colorOf, pieceOn, typeOf } from "./pieces.js";
import { destinationOf, originOf, placeOf, shape } from "./squares.js";

/** The men of one type in a pocket share an id, such as "n-pocket-w". */
export const POCKET = "pocket";

/** Where a man's moves start in UCI, or null if there is no such man. */
export function sourceOf(pieceId) {
  if (!pieceId?.includes(POCKET)) return cellOf(pieceId);
  const type = typeOf(pieceId);
  return shown().position.pockets?.[colorOf(pieceId)][type] ? `${type.toUpperCase()}@` : null;
}

/** The man that has begun a move, unless an effect has removed it. */
export function manUnderWay() {
  const { uci, shifts } = shown().move;
  const [first] = uci.split(",");
  return pieceOn(shifts[originOf(first)] ?? destinationOf(first));
}

/** A man's moves in UCI: the legal ones, or those that it would have if it were its side's turn. */
function movesOf(pieceId) {
  if (isMidMove() && pieceId === manUnderWay()) return shown().position.moves;
  const source = game && !isMidMove() && sourceOf(pieceId);
  if (!source) return [];
  const { moves, waiting, turn } = shown().position;
  return (colorOf(pieceId) === turn ? moves : waiting).filter((uci) => originOf(uci) === source);
}

export const targetsOf = (pieceId) => [...new Set(movesOf(pieceId).map(destinationOf))];

/** Each [row, col] that a man may go to, or could if it were its side's turn. */
export const getPieceMoves = (pieceId) => targetsOf(pieceId).map(placeOf);

/** The castling that a man's going to a cell is another way to ask for, if any. */
export const castlingTo = (pieceId, cellId) =>
  shown().position.castlings[`${cellOf(pieceId)}${cellId}`];

export function isPersonsToMove(pieceId) {
  if (!isPersonsTurn() || isLookingBack()) return false;
  if (isMidMove()) return pieceId === manUnderWay();
  return pieceId !== null && colorOf(pieceId) === shown().position.turn;
}

/** The moves that put a man on a cell. There are several if it has a choice there. */
export function movesTo(pieceId, cellId) {
  const castling = castlingTo(pieceId, cellId);
  if (castling) return [castling];
  const falls = game.look.falls && pieceId?.includes(POCKET) && shape.squares.has(cellId);
  const isMeant = (to) => (falls ? placeOf(to)[1] === placeOf(cellId)[1] : to === cellId);
  return movesOf(pieceId).filter((uci) => isMeant(destinationOf(uci)));
}

/** The leg that moves no man, where the rules have one: a pass, or the start of a wall alone. */
export function passIn({ moves }) {
  return moves.find((uci) => uci === originOf(uci).repeat(2));
}

/** The one kind that can be dropped need not be picked first, if it is a stone or nothing moves. */
export function onlyManToDrop() {
  const { moves, turn } = shown().position;
  const counts = (source) => source.endsWith("@") || game.look.men !== "stones";
  const [source, other] = new Set(moves.map(originOf).filter(counts));
  return source?.endsWith("@") && !other ? `${source[0].toLowerCase()}-${POCKET}-${turn}` : null;
}
