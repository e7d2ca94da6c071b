// The game in this tab. The server keeps nothing, so every request carries all of it.

import { ask } from "../base/api.js";
import { notify } from "../base/notice.js";
import { COLOR_NAMES, identify, placeMen, symbolOf } from "./pieces.js";
import { catalog, chosenPicker, personPlays, versionOf } from "./settings.js";
import { setShape } from "./squares.js";

/**
 * Null until the first game is open. `plies` has the start and then each move, as
 * {position, cells, move}. `cursor` is the index of the one on the board. `version` is that of the
 * plugins when it was opened. `loaded` is the FEN that a person chose to start from, or null.
 * `declared` is the variant's own start, and `look` how the game is drawn.
 * `legs` has a ply for each leg of a move that a person has begun, with what comes `next` and
 * the ply that the move starts `from`.
 */
export let game = null;

const listeners = { open: [], show: [], toggle: [], archive: [], select: [] };

/**
 * "open" is another game on the board; its listeners are told whether it only `carriesOn` under
 * changed rules. "show" follows that, and every change of the plies, legs or cursor. Its listeners
 * are given the ply that was on the board before, or null after "open".
 * "toggle" is the clock stopping or starting. "archive" is a change of the recent games; its
 * listeners are given the entry of a game that has gone on, or nothing if any came or went.
 * "select" gives the id of a man that a person has picked.
 */
export function on(event, ...added) {
  listeners[event].push(...added);
}

export function emit(event, ...details) {
  for (const listener of listeners[event]) listener(...details);
}

/** What the server says about a man's type and colour. */
export const kindOf = (pieceId) => game.kinds[symbolOf(pieceId)];

export const shown = () => game.legs.at(-1) ?? game.plies[game.cursor];
export const latest = () => game.plies.at(-1);
export const isLookingBack = () => game !== null && game.cursor < game.plies.length - 1;
export const isMidMove = () => game !== null && game.legs.length > 0;

export function isPersonsTurn() {
  if (!game) return false;
  const { outcome, turn } = latest().position;
  return !outcome && personPlays(turn);
}

/** What is needed to open the game again. `people` are the colours that a person has moved. */
export function record() {
  const { id, rules, seed, index, start, loaded, declared, plies, people, pickers } = game;
  const moves = plies.slice(1).map(({ move }) => move.uci);
  return { id, rules, seed, index, fen: start, loaded, declared, moves, people, pickers };
}

/** A record as the fields of a request. */
export function fieldsOf({ rules, seed, index, fen, moves }) {
  return { ...rules, seed, index, fen, moves };
}

/** Ask about a game. The server says so if it had to use the plugins as they were before an edit. */
async function askAbout(route, wanted, more) {
  const reply = await ask(route, { ...fieldsOf(wanted), ...more });
  notify("plugin", reply.outdated && `${reply.outdated}\nThe last good version plays on.`);
  return reply;
}

/**
 * Put a record on the board, at the ply `cursor` or else at its end. For a new game it needs only
 * `rules`, `seed` and `index`, and `source` may have further fields for the server.
 * The server's warnings show by the record's `control`, if it has one.
 */
export async function openGame(wanted, source = {}) {
  const reply = await askAbout("start", wanted, source);
  const { id = crypto.randomUUID(), rules, seed, index, people = [], pickers = [] } = wanted;
  const { start, declared, board, kinds, descriptions, look, position } = reply;
  setShape(board);
  [COLOR_NAMES.w, COLOR_NAMES.b] = look.sides;
  const plies = [{ position, cells: identify(position.men) }];
  const isChosen = source.fen || source.generator || (wanted.fen && !reply.usual);
  const { loaded = isChosen ? start : null } = wanted;
  game = { id, rules, seed, index, start, loaded, kinds, descriptions, plies, people, pickers };
  Object.assign(game, { declared, look, version: versionOf(catalog) });
  reply.plies.forEach(append);
  moveCursor(wanted.cursor ?? Infinity);
  emit("open", wanted.carriesOn);
  emit("show", null);
  notify("warning", reply.warnings.join("\n"), wanted.control);
}

/** Ask what follows a move or, without one, the picker's move. Nothing changes yet. */
export async function askMove(move) {
  const picker = move ? undefined : chosenPicker();
  return { ...(await askAbout("move", record(), { move, picker })), picker };
}

/** Go on by one leg, in UCI. Gives whether that has ended the move. */
export async function playLeg(leg) {
  const before = shown();
  const move = isMidMove() ? `${before.move.uci},${leg}` : leg;
  const reply = await askAbout("legs", record(), { move });
  if (!reply.next) {
    applyMove(reply);
  } else if (shown() === before) {
    const position = { ...latest().position, ...reply.position };
    const cells = identify(position.men, latest().cells, reply.move.shifts);
    showLegs([...game.legs, { ...reply, position, cells, from: latest() }]);
  }
  return !reply.next;
}

export const takeLegBack = () => showLegs(game.legs.slice(0, -1));

function showLegs(legs) {
  const before = shown();
  game.legs = legs;
  placeMen(shown().cells);
  emit("show", before);
}

export function applyMove(reply) {
  const [before, following] = [shown(), !isLookingBack()];
  const [movers, mover] = reply.picker
    ? [game.pickers, reply.picker]
    : [game.people, latest().position.turn];
  if (!movers.includes(mover)) movers.push(mover);
  append(reply);
  if (following) moveCursor(Infinity);
  emit("show", before);
}

export function goTo(cursor) {
  if (!game) return;
  const before = shown();
  moveCursor(cursor);
  if (shown() !== before) emit("show", before);
}

/** The last ply before the end at which the person was to move, or -1. */
export function takeBackPoint() {
  return game.plies.slice(0, -1).findLastIndex(({ position }) => personPlays(position.turn));
}

export function takeBack() {
  const [before, point] = [shown(), takeBackPoint()];
  if (point < 0) return;
  // A finished game keeps its place among the recent ones, and play goes on in a copy.
  if (latest().position.outcome) game.id = crypto.randomUUID();
  game.plies.length = point + 1;
  moveCursor(point);
  emit("show", before);
}

function append({ move, position }) {
  game.plies.push({ move, position, cells: identify(position.men, latest().cells, move.shifts) });
}

function moveCursor(cursor) {
  game.legs = [];
  game.cursor = Math.max(0, Math.min(cursor, game.plies.length - 1));
  placeMen(shown().cells);
}
