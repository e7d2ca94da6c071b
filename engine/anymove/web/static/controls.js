// The buttons, menus and shortcut keys.

import { isPaused, pause, resume, setPeriod, step } from "./autoplay.js";
import { flipped, setFlipped } from "./board.js";
import { byId } from "./dom.js";
import { game, startGame } from "./game.js";
import { withdraw } from "./notice.js";
import { showStatus } from "./panel.js";
import { enqueue } from "./queue.js";
import { chosenGenerator, personPlays, showRules, showSlots } from "./settings.js";
import { copyFen, downloadPgn } from "./sharing.js";

const MOVES_A_SECOND = [0.5, 1, 2, 4, 10, 25];
const USUAL_SPEED = 2;

const begin = (source) => enqueue(() => startGame(source));

const BUTTONS = {
  pause: () => {
    if (!isPaused()) return pause();
    withdraw("error");
    resume();
  },
  step: () => {
    withdraw("error");
    pause();
    step();
  },
  flip: () => setFlipped(!flipped),
  "new-game": () => begin(),
  "random-position": () => begin({ generator: chosenGenerator() }),
  "copy-fen": copyFen,
  "download-pgn": () => enqueue(downloadPgn),
};

export function connectControls() {
  for (const [id, action] of Object.entries(BUTTONS)) byId(id).addEventListener("click", action);
  byId("fen-form").addEventListener("submit", (event) => {
    event.preventDefault();
    begin({ fen: byId("fen-input").value });
  });
  byId("variant").addEventListener("change", () => {
    showSlots();
    changeRules();
  });
  byId("rules").addEventListener("change", changeRules);
  byId("side").addEventListener("change", changeSide);
  const value = MOVES_A_SECOND.indexOf(USUAL_SPEED);
  Object.assign(byId("speed"), { min: 0, max: MOVES_A_SECOND.length - 1, value });
  byId("speed").addEventListener("input", changeSpeed);
  changeSpeed();
  document.addEventListener("keydown", pressShortcut);
}

async function changeRules() {
  // If the new rules are refused, the menus go back to those of the game on the board.
  if ((await begin()) !== "done" && game) showRules(game.rules);
}

function changeSide() {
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

function pressShortcut(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  if (event.target.closest?.("#fen-input, select, dialog")) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  const key = event.key.toUpperCase();
  buttons.find((button) => button.getAttribute("aria-keyshortcuts") === key)?.click();
}
