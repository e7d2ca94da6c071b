// The clock that keeps the games going.

import { Refusal } from "../base/api.js";
import { byId } from "../base/dom.js";
import { act, enqueue, isBusy } from "../base/queue.js";
import {
  applyMove, askMove, emit, game, goTo, isLookingBack, isPersonsTurn, latest, on,
} from "./game.js";
import { followPlugins, startGame } from "./lifecycle.js";
import { personPlays, personTakesPart } from "./settings.js";

const RESULT_MS = 3_000;

let period = 500;
let timer = null;
let pauses = 0;
let changedAt = 0;

on("show", () => (changedAt = performance.now()));

export const isPaused = () => timer === null;

/** One tick: a random move, or the next game. It does nothing while a reply is awaited. */
export async function makeMove() {
  if (!game || isBusy() || isPersonsTurn() || isLookingBack() || isShowingResult()) return;
  // A faulty plugin would fail at every tick, but a lost server may come back.
  if ((await enqueue(advance, byId("pause"))) === "refused") pause();
}

/** Pause, and go on by one move, whoever's turn it is. */
export function step() {
  pause();
  return act(byId("step"), () => (isLookingBack() ? goTo(game.cursor + 1) : advance()));
}

async function advance() {
  if (latest().position.outcome) return startGame();
  const [pausesBefore, wasPersonsTurn] = [pauses, isPersonsTurn()];
  try {
    const reply = await askMove();
    // Meanwhile someone may have paused, or taken this side.
    if (pauses === pausesBefore && (wasPersonsTurn || !isPersonsTurn())) applyMove(reply);
  } catch (error) {
    // The game may have become illegal through an edit that the page had not heard of yet.
    if (!(error instanceof Refusal && (await followPlugins()))) throw error;
  }
}

/** The end of a person's game stays up until they ask for another. */
function isShowingResult() {
  if (!latest().position.outcome) return false;
  return personTakesPart() || performance.now() - changedAt < RESULT_MS;
}

/** When a person plays one side, start the clock afresh for the other, even after a pause. */
export function letOpponentAnswer() {
  if (personPlays("w") !== personPlays("b")) resume();
}

export function resume() {
  clearInterval(timer);
  timer = setInterval(makeMove, period);
  emit("toggle");
}

export function pause() {
  if (isPaused()) return;
  clearInterval(timer);
  timer = null;
  pauses += 1;
  emit("toggle");
}

export function setPeriod(milliseconds) {
  period = milliseconds;
  if (!isPaused()) resume();
}
