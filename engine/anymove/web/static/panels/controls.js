// The buttons and fields that run a game.

import { byId } from "../base/dom.js";
import { notify, remind, withdraw } from "../base/notice.js";
import { act } from "../base/queue.js";
import { isPaused, letOpponentAnswer, pause, resume, setPeriod, step } from "../game/autoplay.js";
import {
  game, goTo, isLookingBack, isMidMove, isPersonsTurn, latest, record, shown, takeBack, takeLegBack,
} from "../game/game.js";
import { startGame } from "../game/lifecycle.js";
import { openLink, readLink, writeLink } from "../game/link.js";
import { passIn } from "../game/moves.js";
import { chosenGenerator, personPlays, setSide } from "../game/settings.js";
import { flipped, setFlipped } from "../board/board.js";
import { chooseLeg, playMove } from "../board/hand.js";
import { copy, downloadPgn } from "./sharing.js";
import { showStatus } from "./status.js";

const MOVES_A_SECOND = [0.5, 1, 2, 4, 10, 25];
const USUAL_SPEED = 2;

const BUTTONS = {
  "play-white": (button) => playAs("w", button),
  "play-black": (button) => playAs("b", button),
  pause: togglePause,
  step,
  pass: () => chooseLeg(passIn(shown().position)),
  "end-move": () => playMove(shown().move.uci),
  title: () => byId("rules-title").parentElement.scrollIntoView(),
  flip: () => game.look.falls || setFlipped(!flipped),
  "new-game": (control) => act(control, () => startGame({ control }).then(letOpponentAnswer)),
  "take-back": (button) => act(button, () => (isMidMove() ? takeLegBack() : takeBack())),
  first: () => look(0),
  back: () => look(game.cursor - 1),
  forward: () => look(game.cursor + 1),
  last: () => look(Infinity),
  "random-position": (button) => setUp({ generator: chosenGenerator() }, button),
  "copy-fen": (button) => copy(shown().position.fen, button),
  "copy-link": (button) => copy(writeLink(), button),
  "download-pgn": (button) => act(button, () => downloadPgn(record())),
};

export function connectControls() {
  for (const [id, action] of Object.entries(BUTTONS)) {
    byId(id).addEventListener("click", () => {
      remind("server");
      if (game) action(byId(id));
    });
  }
  byId("fen-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const field = byId("fen-input");
    const linked = readLink(field.value);
    const opening = linked
      ? act(field, () => openLink(linked).then(pauseOnBoard))
      : setUp({ fen: field.value, guess960: true }, field);
    if ((await opening) === "done") field.blur();
  });
  byId("move-form").addEventListener("submit", playTypedMove);
  for (const id of ["move-input", "fen-input", "generator", "picker"]) {
    byId(id).addEventListener("input", () => withdraw("error"));
  }
  byId("side").addEventListener("input", showSide);
  byId("side").addEventListener("change", () => {
    showSide();
    withdraw("warning");
    letOpponentAnswer();
  });
  const value = MOVES_A_SECOND.indexOf(USUAL_SPEED);
  Object.assign(byId("speed"), { min: 0, max: MOVES_A_SECOND.length - 1, value });
  byId("speed").addEventListener("input", changeSpeed);
  changeSpeed();
}

async function playTypedMove(event) {
  event.preventDefault();
  const field = byId("move-input");
  const pass = /^\s*pass\s*$/i.test(field.value) && passIn(shown().position);
  if (!isPersonsTurn() || isLookingBack()) notify("warning", "It is not your move.", field);
  else if ((await playMove(pass || field.value, field)) === "done") field.value = "";
}

/** A game that has no move yet, such as a position just loaded, is the one to be played. */
function playAs(color, control) {
  act(control, async () => {
    if (game.plies.length > 1 || latest().position.outcome) await startGame({ control });
    setSide(color);
    resume();
  });
}

/** Start from a FEN or a random position, and pause on it. */
function setUp(source, control) {
  return act(control, () => startGame({ source, control }).then(pauseOnBoard));
}

function pauseOnBoard() {
  pause();
  if (!byId("notice").textContent) byId("table").scrollIntoView({ block: "nearest" });
}

function togglePause() {
  if (!isPaused() && !isLookingBack()) return pause();
  withdraw("error");
  goTo(Infinity);
  resume();
}

function look(cursor) {
  withdraw("warning");
  goTo(cursor);
}

function showSide() {
  if (personPlays("w") !== personPlays("b")) setFlipped(personPlays("b"));
  showStatus();
}

function changeSpeed() {
  const rate = MOVES_A_SECOND[byId("speed").value];
  const moves = `${rate} ${rate === 1 ? "move" : "moves"}`;
  byId("speed-label").textContent = `${moves}/s`;
  byId("speed").ariaValueText = `${moves} a second`;
  setPeriod(1000 / rate);
}
