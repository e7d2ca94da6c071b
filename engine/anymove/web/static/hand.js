// A person at the board: picking up a man and putting it down, by pointer or by keys.

import { drawMarks, flipped } from "./board.js";
import { byId } from "./dom.js";
import { applyMove, askMove, game, getPieceMoves, isPersonsTurn, on } from "./game.js";
import { announce } from "./notice.js";
import { cellOf, pieceOn } from "./pieces.js";
import { choosePromotion } from "./promotion.js";
import { enqueue } from "./queue.js";
import { getCellId, placeOf } from "./squares.js";

const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let selected = null;

export function connectHand() {
  const board = byId("board");
  board.addEventListener("click", ({ target }) => touch(target.closest(".cell")?.id));
  board.addEventListener("keydown", press);
  // The board is one tab stop, on the cell that was last visited.
  board.addEventListener("focusin", ({ target }) => {
    board.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  on("start", () => select(null));
  on("move", () => select(cellOf(selected) ? selected : null));
}

function select(pieceId) {
  selected = pieceId;
  if (game) drawMarks(selected);
}

function touch(cellId) {
  if (!game || !cellId) return;
  const path = `${cellOf(selected)}${cellId}`;
  const moves = isPersonsTurn() ? game.position.moves.filter((uci) => uci.startsWith(path)) : [];
  if (moves.length) {
    play(moves);
    return;
  }
  const pieceId = pieceOn(cellId);
  select(pieceId === selected ? null : pieceId);
  if (selected) {
    const targets = getPieceMoves(selected).map((place) => getCellId(...place));
    announce(targets.length ? `May go to ${targets.join(", ")}` : "No moves");
  }
}

async function play(moves) {
  const { position } = game;
  const move = moves.length > 1 ? await choosePromotion(moves) : moves[0];
  select(null);
  if (!move) return;
  enqueue(async () => {
    if (game.position === position) applyMove(await askMove(move));
  });
}

function press(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key in ARROWS) {
    const [row, col] = placeOf(target.id);
    const [up, right] = ARROWS[key].map((steps) => (flipped ? -steps : steps));
    byId(getCellId(row + up, col + right))?.focus();
  } else if (key === "Enter" || key === " ") {
    touch(target.id);
  } else if (key === "Escape") {
    select(null);
  } else {
    return;
  }
  event.preventDefault();
}
