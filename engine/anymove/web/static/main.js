// Putting the page together, and the names that it offers to scripts.

import { noteOpened, saveGame } from "./game/archive.js";
import { makeMove } from "./game/autoplay.js";
import { on } from "./game/game.js";
import { getPieceMoves } from "./game/moves.js";
import { getPieceUnicode, piecePositions } from "./game/pieces.js";
import { getCellId } from "./game/squares.js";
import { buildBoard, drawMen } from "./board/board.js";
import { drawDecor } from "./board/decor.js";
import { connectFigures, offerCharacters } from "./board/figures.js";
import { connectHand } from "./board/hand.js";
import { drawPockets } from "./board/pockets.js";
import { connectControls } from "./panels/controls.js";
import { connectKeys } from "./panels/keys.js";
import { drawLegend, explain } from "./panels/legend.js";
import { drawRecent } from "./panels/recent.js";
import { drawMoves } from "./panels/scoresheet.js";
import { announcePly, showOpened, showStatus } from "./panels/status.js";
import { connectVariants, drawVariants } from "./panels/variants.js";
import { connectWorkshop } from "./panels/workshop.js";
import { openSession } from "./session.js";

export { getCellId, getPieceMoves, getPieceUnicode, makeMove, piecePositions };
Object.assign(window, { getCellId, getPieceMoves, getPieceUnicode, makeMove, piecePositions });

on("open", noteOpened, buildBoard, offerCharacters, drawVariants, showOpened, () => drawRecent());
on("show", drawMen, drawDecor, drawPockets, drawLegend);
on("show", drawMoves, showStatus, announcePly, saveGame);
on("select", explain);
on("archive", drawRecent);
on("toggle", showStatus);
connectVariants();
connectWorkshop();
connectFigures();
connectHand();
connectControls();
connectKeys();
openSession();
