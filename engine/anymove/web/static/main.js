// Putting the page together, and the names that it offers to scripts.

import { noteOpened, saveGame } from "./archive.js";
import { makeMove, whenToggled } from "./autoplay.js";
import { buildBoard, drawMen } from "./board.js";
import { connectControls } from "./controls.js";
import { on } from "./game.js";
import { connectHand } from "./hand.js";
import { connectKeys } from "./keys.js";
import { drawLegend } from "./legend.js";
import { getPieceMoves } from "./moves.js";
import { announcePly, showOpened, showStatus } from "./panel.js";
import { getPieceUnicode, piecePositions } from "./pieces.js";
import { drawPockets } from "./pockets.js";
import { drawRecent } from "./recent.js";
import { drawMoves } from "./scoresheet.js";
import { openSession } from "./session.js";
import { getCellId } from "./squares.js";
import { connectWorkshop } from "./workshop.js";

export { getCellId, getPieceMoves, getPieceUnicode, makeMove, piecePositions };
Object.assign(window, { getCellId, getPieceMoves, getPieceUnicode, makeMove, piecePositions });

buildBoard();
connectWorkshop();
on("open", noteOpened, showOpened, drawLegend);
on("show", drawMen, drawPockets, drawMoves, showStatus, announcePly, saveGame, drawRecent);
whenToggled(showStatus);
connectHand();
connectControls();
connectKeys();
openSession();
