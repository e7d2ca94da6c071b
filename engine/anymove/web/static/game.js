// The game in this tab. The server keeps nothing, so every request carries all of it.

import { ask } from "./api.js";
import { notify } from "./notice.js";
import { cellOf, setUpMen, shiftMen } from "./pieces.js";
import { chosenPicker, chosenRules, loadCatalog, personPlays } from "./settings.js";
import { destinationOf, originOf, placeOf } from "./squares.js";

/** Null until the first game has been set up. */
export let game = null;

const listeners = { start: [], move: [] };

/** A "move" listener is given the move, and the position that it was played in. */
export function on(event, listener) {
  listeners[event].push(listener);
}

/** `source` is {fen}, {generator}, or nothing for the usual start. */
export async function startGame(source = {}) {
  const catalog = await loadCatalog();
  const { seed } = catalog;
  const rules = chosenRules();
  const index = game ? game.index + 1 : 0;
  const reply = await ask("start", { ...rules, seed, index, ...source });
  const { start, legend, position } = reply;
  const warnings = [...(game ? [] : catalog.warnings), ...reply.warnings];
  game = { rules, seed, index, start, legend, position, moves: [] };
  setUpMen(position.men);
  notify("warning", warnings.join("\n"));
  for (const listener of listeners.start) listener();
}

/** Ask what follows a move in UCI or, without one, the picker's move. Nothing changes yet. */
export function askMove(move) {
  return ask("move", { ...record(), move, picker: chosenPicker() });
}

export function applyMove({ move, position }) {
  const before = game.position;
  game.moves.push(move);
  game.position = position;
  shiftMen(move);
  for (const listener of listeners.move) listener(move, before);
}

export function record() {
  const { rules, seed, index, start, moves } = game;
  return { ...rules, seed, index, fen: start, moves: moves.map(({ uci }) => uci) };
}

export function isPersonsTurn() {
  return game !== null && !game.position.outcome && personPlays(game.position.turn);
}

/** Each [row, col] that a man may go to, or could if it were its side's turn. */
export function getPieceMoves(pieceId) {
  const cellId = cellOf(pieceId);
  if (!cellId) return [];
  const { moves, waiting } = game.position;
  const own = [...moves, ...waiting].filter((move) => originOf(move) === cellId);
  return [...new Set(own.map(destinationOf))].map(placeOf);
}
