// Recent games, kept in the browser for all tabs. Each has a key of its own.

import { notify } from "../base/notice.js";
import { emit, fieldsOf, game, latest, record } from "./game.js";

const PREFIX = "anymove-game-";
// Each sort has its own limit, so that games left running or barely begun push out no real one.
const MOST = { played: 100, watched: 20, "played briefly": 20, "watched briefly": 5 };
const BRIEF_PLIES = 10;

// The game as this tab last read or wrote it.
let known = null;

/** Run something that uses the browser's storage, which may be full or turned off. */
export function withStorage(use, otherwise) {
  try {
    return use();
  } catch {
    notify("storage", "Games are not being kept: the browser’s storage is full or off.");
    return otherwise;
  }
}

/** The records, newest first, each with its `outcome` and the times when `begun` and `saved`. */
export function recentGames() {
  const read = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const games = withStorage(read, []).map((key) => parse(localStorage.getItem(key)));
  return games.filter((entry) => entry?.moves).sort((a, b) => begunAt(b) - begunAt(a));
}

export const begunAt = ({ begun, saved }) => begun ?? saved;

addEventListener("storage", (event) => emit("archive", event.oldValue && parse(event.newValue)));

export function storedId(wanted) {
  const essence = (record) => JSON.stringify([fieldsOf(record), record.people]);
  return recentGames().find((entry) => essence(entry) === essence(wanted))?.id;
}

export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export function noteOpened() {
  known = record();
}

export function saveGame() {
  const now = record();
  if (now.id !== known.id || !isSameLine(now, known)) keepGame();
}

export function keepGame() {
  withStorage(() => {
    const stored = parse(localStorage.getItem(PREFIX + game.id));
    // Another tab has played on from the same game, so this one goes on in a copy.
    const isCopy = stored && !isSameLine(stored, known);
    if (isCopy) game.id = crypto.randomUUID();
    known = record();
    const [old, saved] = [isCopy ? null : stored, Date.now()];
    const [{ outcome, reason }, { sides }] = [latest().position, game.look];
    const ending = game.plies.slice(1).slice(-2).map(({ move }) => move.label ?? move.san);
    // The plies after which the same side moves again.
    const again = game.plies.filter(
      ({ position }, at) => position.turn === game.plies[at + 1]?.position.turn,
    ).length;
    const begun = old ? begunAt(old) : saved;
    const entry = { ...known, outcome, reason, sides, ending, again, begun, saved };
    if (known.moves.length) localStorage.setItem(PREFIX + game.id, JSON.stringify(entry));
    else localStorage.removeItem(PREFIX + game.id);
    if (old && known.moves.length && sortOf(old) === sortOf(entry)) return emit("archive", entry);
    dropOldest(sortOf(entry));
    emit("archive");
  });
}

const isSameLine = (one, other) => one.moves.join(" ") === other.moves.join(" ");

function sortOf({ people, moves, outcome }) {
  const isBrief = !outcome && moves.length < BRIEF_PLIES;
  return (people.length ? "played" : "watched") + (isBrief ? " briefly" : "");
}

function dropOldest(sort) {
  const games = recentGames().filter((entry) => sortOf(entry) === sort);
  games.sort((a, b) => b.saved - a.saved);
  for (const { id } of games.slice(MOST[sort])) localStorage.removeItem(PREFIX + id);
}
