// The game in words: its status and its fairy pieces.

import { isPaused } from "./autoplay.js";
import { byId, make } from "./dom.js";
import { badgeOf, kindName } from "./figures.js";
import { game, isPersonsTurn } from "./game.js";
import { announce } from "./notice.js";
import { COLOR_NAMES } from "./pieces.js";
import { personTakesPart } from "./settings.js";

const RESULTS = { "1-0": "White wins", "0-1": "Black wins", "1/2-1/2": "Draw" };
const ENDINGS = {
  "seventyfive-moves": "the seventy-five-move rule",
  "no-moves": "leaving no move",
};

let lastResult = "";

export function showStart() {
  const { rules, index, seed, legend } = game;
  const name = rules.variant + (rules.chess960 ? " (Chess960)" : "");
  byId("game-label").textContent = `${name} · game ${index + 1} · seed ${seed}`;
  Object.assign(byId("previous"), { textContent: lastResult, hidden: !lastResult });
  const fairies = Object.entries(legend).filter(([, kind]) => kind.fairy);
  const entry = ([type, kind]) =>
    make("li", {}, make("b", {}, badgeOf(type, kind)), ` ${kindName(type, kind)}`);
  byId("legend").replaceChildren(...fairies.map(entry));
  showStatus();
  announce(`New game. ${byId("status").textContent}`);
}

export function showMove({ san }, before) {
  showStatus();
  // Two moves a second would drown a screen reader.
  if (isPaused() || personTakesPart() || game.position.outcome) {
    announce(`${COLOR_NAMES[before.turn]} played ${san}. ${byId("status").textContent}`);
  }
}

export function showStatus() {
  byId("pause").textContent = isPaused() ? "Play" : "Pause";
  if (!game) return;
  const { fen, turn, outcome } = game.position;
  const text = outcome ? describeOutcome(outcome) : describeTurn(game.position);
  byId("status").textContent = text;
  byId("status").dataset.turn = outcome ? "" : turn;
  Object.assign(byId("result"), { textContent: outcome ? text : "", hidden: !outcome });
  byId("fen").textContent = fen;
  if (outcome) lastResult = `Game ${game.index + 1}: ${text}`;
}

function describeOutcome({ result, termination }) {
  return `${RESULTS[result]} by ${ENDINGS[termination] ?? termination.replaceAll("-", " ")}`;
}

function describeTurn({ turn, check }) {
  const side = COLOR_NAMES[turn];
  const mover = isPersonsTurn() ? `Your move as ${side}` : `${side} to move`;
  return mover + (check ? ", in check" : "") + (isPaused() && !isPersonsTurn() ? " (paused)" : "");
}
