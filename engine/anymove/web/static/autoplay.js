// The clock that keeps the games going.

import { applyMove, askMove, game, isPersonsTurn, on, startGame } from "./game.js";
import { enqueue, isBusy } from "./queue.js";
import { personTakesPart } from "./settings.js";

// How long a result stays up. Someone who played the game gets the time to save it.
const RESULT_MS = 3_000;
const OWN_RESULT_MS = 12_000;

let period = 500;
let timer = null;
let pauses = 0;
let changedAt = 0;
let onToggle = () => {};

for (const event of ["start", "move"]) on(event, () => (changedAt = performance.now()));

export const isPaused = () => timer === null;

/** One tick: a random move, or the next game. It does nothing while a reply is awaited. */
export async function makeMove() {
  if (isBusy() || isPersonsTurn() || isShowingResult()) return;
  await step();
}

/** Go on by one move, whoever's turn it is. */
export async function step() {
  // A faulty plugin would fail at every tick, but a lost server may come back.
  if ((await enqueue(advance)) === "refused") pause();
}

async function advance() {
  if (!game || game.position.outcome) return startGame();
  const [pausesBefore, wasPersonsTurn] = [pauses, isPersonsTurn()];
  const reply = await askMove();
  // Meanwhile someone may have paused, or taken this side.
  if (pauses === pausesBefore && (wasPersonsTurn || !isPersonsTurn())) applyMove(reply);
}

function isShowingResult() {
  const wait = personTakesPart() ? OWN_RESULT_MS : RESULT_MS;
  return Boolean(game?.position.outcome) && performance.now() - changedAt < wait;
}

export function resume() {
  clearInterval(timer);
  timer = setInterval(makeMove, period);
  onToggle();
}

export function pause() {
  if (isPaused()) return;
  clearInterval(timer);
  timer = null;
  pauses += 1;
  onToggle();
}

export function setPeriod(milliseconds) {
  period = milliseconds;
  if (!isPaused()) resume();
}

export function whenToggled(listener) {
  onToggle = listener;
}
