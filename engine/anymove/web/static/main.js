// Putting the page together, and the names that it offers to scripts.

import { makeMove, resume, whenToggled } from "./autoplay.js";
import { buildBoard, clearMen, drawMen } from "./board.js";
import { connectControls } from "./controls.js";
import { getPieceMoves, on } from "./game.js";
import { connectHand } from "./hand.js";
import { showMove, showStart, showStatus } from "./panel.js";
import { getPieceUnicode, piecePositions } from "./pieces.js";
import { clearMoves, listMove } from "./scoresheet.js";
import { getCellId } from "./squares.js";

export { getCellId, getPieceMoves, getPieceUnicode, makeMove, piecePositions };
Object.assign(window, { getCellId, getPieceMoves, getPieceUnicode, makeMove, piecePositions });

buildBoard();
for (const listener of [clearMen, drawMen, clearMoves, showStart]) on("start", listener);
for (const listener of [drawMen, listMove, showMove]) on("move", listener);
whenToggled(showStatus);
connectHand();
connectControls();

resume();
makeMove();
