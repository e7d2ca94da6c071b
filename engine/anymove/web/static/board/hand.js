// A person at the board: selecting a man and moving it, by clicks, dragging or keys.

import { byId } from "../base/dom.js";
import { announce, notify } from "../base/notice.js";
import { act } from "../base/queue.js";
import { letOpponentAnswer } from "../game/autoplay.js";
import {
  applyMove, askMove, emit, game, isLookingBack, isMidMove, isPersonsTurn, kindOf, latest, on,
  playLeg, shown,
} from "../game/game.js";
import {
  isPersonsToMove, manUnderWay, movesTo, onlyManToDrop, sourceOf, targetsOf,
} from "../game/moves.js";
import { COLOR_NAMES, colorOf, pieceOn } from "../game/pieces.js";
import { personPlays, personTakesPart } from "../game/settings.js";
import { getCellId, placeOf, shape } from "../game/squares.js";
import { drawMarks, flipped } from "./board.js";
import { chooseMove } from "./choices.js";
import { drag } from "./drag.js";
import { shapeOf } from "./figures.js";

const ARROWS = { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

let selected = null;
// Whether the latest press picked up a man, so that the click after it has nothing left to do.
let pickedUp = false;

export function connectHand() {
  const [table, board] = [byId("table"), byId("board")];
  table.addEventListener("pointerdown", pickUp);
  table.addEventListener("click", ({ target, detail }) => {
    if (!(pickedUp && detail)) touch(placeAt(target));
  });
  // A click does not focus a cell, so that the arrow keys still step through the game.
  table.addEventListener("mousedown", (event) => {
    if (!placeAt(event.target)) return;
    event.preventDefault();
    document.activeElement.blur();
  });
  board.addEventListener("keydown", press);
  // The board is one tab stop, on the cell that was last visited.
  board.addEventListener("focusin", ({ target }) => {
    board.querySelector("[tabindex='0']").tabIndex = -1;
    target.tabIndex = 0;
  });
  on("open", (carriesOn) => carriesOn || (selected = null));
  // The man of a move that has just ended is let go. One whose first leg is undone is not.
  const hasMoved = (before) => before?.next && game.plies[game.cursor] !== before.from;
  on("show", (before) => select(sourceOf(selected) && !hasMoved(before) ? selected : null));
}

/** The id of the cell or the pocket's button that an element is in. */
const placeAt = (element) => element.closest(".cell, .pocket button")?.id;

/** A stone that never moves is not picked up, so that a miss does not cost the next tap. */
function manAt(place) {
  if (!byId(place).matches(".cell")) return place;
  return pieceOn(place) && kindOf(pieceOn(place)).stone ? null : pieceOn(place);
}

/** A man that has begun a move stays selected. */
export function select(pieceId) {
  selected = isMidMove() ? manUnderWay() : pieceId;
  if (game) drawMarks(selected);
  if (selected) emit("select", selected);
}

/** The moves of a man to a cell that the person may play now. A stone that has none is cloned. */
function playable(pieceId, cellId) {
  const of = (mover) => (isPersonsToMove(mover) ? movesTo(mover, cellId) : []);
  const mayDrop = !isMidMove() && (!pieceId || shapeOf(pieceId) === "stone");
  return of(pieceId).length || !mayDrop ? of(pieceId) : of(onlyManToDrop());
}

function touch(place) {
  if (!game || !place) return;
  const [mover, moves] = [selected ?? onlyManToDrop(), playable(selected, place)];
  if (moves.length) return play(mover, moves);
  if (shown().next?.optional && manAt(place) === mover) return playMove(shown().move.uci);
  explainRefusal(mover, place);
  select(manAt(place) === selected ? null : manAt(place));
  if (selected && !isMidMove()) {
    const targets = targetsOf(selected);
    announce(targets.length ? `May go to ${targets.join(", ")}` : "No moves");
  }
}

async function pickUp(event) {
  if (!event.isPrimary || event.button !== 0) return;
  const place = game && placeAt(event.target);
  const pieceId = place && manAt(place);
  const wasSelected = pieceId === selected;
  pickedUp = Boolean(sourceOf(pieceId)) && (wasSelected || !playable(selected, place).length);
  pickedUp &&= wasSelected || !isMidMove();
  if (!pickedUp) return;
  explainRefusal(selected, place);
  select(pieceId);
  const { cellId, moved, release } = await drag(event, byId(place).querySelector(".man"));
  const moves = playable(pieceId, cellId);
  if (!moved || cellId === place) {
    // A second press is left to its click, which would land on any choice that was offered now.
    pickedUp = !wasSelected;
  } else if (moves.length) {
    // The man rests where it was dropped until the server has made the move.
    await play(pieceId, moves);
  } else {
    explainRefusal(pieceId, cellId);
    select(null);
  }
  release();
}

/** Say why a man does not go to a place, unless the marks on the board have said so. */
function explainRefusal(pieceId, place) {
  if (!pieceId || !place || manAt(place) === pieceId) return;
  if (isMidMove() && isPersonsTurn()) {
    return notify("warning", "Choose a marked cell, or undo the leg.", byId("take-back"));
  }
  const [{ turn, outcome }, color] = [latest().position, colorOf(pieceId)];
  const say = (text, id) => notify("warning", text, byId(id));
  const isMarked = movesTo(pieceId, place).length > 0;
  // To click another man is to select it. While a game runs, the marks change under the pointer.
  if (manAt(place) && (!isMarked || personPlays(colorOf(manAt(place))))) return;
  if (isLookingBack()) say("This is an earlier position. Go to the last move to play on.", "last");
  else if (outcome) say("The game is over.", "new-game");
  else if (!personTakesPart()) say("You are watching. Choose a side to play.", "play-white");
  else if (isMarked && !personPlays(color)) say(`You do not play ${COLOR_NAMES[color]}.`, "pause");
  else if (isMarked) say(`It is ${COLOR_NAMES[turn]}’s turn.`, "pause");
}

async function play(pieceId, moves) {
  const ply = shown();
  const leg = await chooseMove(pieceId, moves);
  select(null);
  if (leg) await chooseLeg(leg, ply);
}

/** Play a person's leg, unless the board has gone on from the ply that it was meant for. */
export function chooseLeg(leg, ply = shown()) {
  return act(byId("pause"), async () => {
    if (shown() === ply && (await playLeg(leg))) letOpponentAnswer();
  });
}

/** The same for a whole move. A refusal is shown by `control`. */
export function playMove(move, control = byId("pause")) {
  const ply = shown();
  return act(control, async () => {
    if (shown() !== ply) return;
    applyMove(await askMove(move));
    letOpponentAnswer();
  });
}

function press(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (key in ARROWS) {
    nextCell(target.id, ARROWS[key].map((steps) => (flipped ? -steps : steps)))?.focus();
  } else if (key === "Enter" || key === " ") {
    touch(target.id);
  } else if (key === "Escape" && selected && !isMidMove()) {
    select(null);
  } else {
    return;
  }
  event.preventDefault();
}

/** It passes over missing squares. */
function nextCell(cellId, [up, right]) {
  const [row, col] = placeOf(cellId);
  for (let steps = 1; steps < Math.max(shape.files, shape.ranks); steps += 1) {
    const next = getCellId(row + steps * up, col + steps * right);
    if (next) return byId(next);
  }
  return null;
}
