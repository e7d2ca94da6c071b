// Recent games, kept in the browser for all tabs. Each has a key of its own.

import { notify } from "../base/notice.js";
import { game, latest, record } from "./game.js";

const PREFIX = "anymove-game-";
// Counted apart, so that games left running can never push out those that a person played.
const MOST_PLAYED = 100;
const MOST_WATCHED = 20;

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

/** The records, newest first, each with its `outcome` and the time when it was `saved`. */
export function recentGames() {
  const read = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const games = withStorage(read, []).map((key) => parse(localStorage.getItem(key)));
  return games.filter((entry) => entry?.moves).sort((a, b) => b.saved - a.saved);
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
  if (now.id === known.id && isSameLine(now, known)) return;
  withStorage(() => {
    const stored = parse(localStorage.getItem(PREFIX + now.id));
    // Another tab has played on from the same game, so this one goes on in a copy.
    if (stored && !isSameLine(stored, known)) game.id = crypto.randomUUID();
    known = record();
    const entry = { ...known, outcome: latest().position.outcome, saved: Date.now() };
    if (!known.moves.length) return localStorage.removeItem(PREFIX + game.id);
    localStorage.setItem(PREFIX + game.id, JSON.stringify(entry));
    if (!stored) dropOldest();
  });
}

const isSameLine = (one, other) => String(one.moves) === String(other.moves);

function dropOldest() {
  const games = recentGames();
  const played = games.filter(({ people }) => people.length).slice(MOST_PLAYED);
  const watched = games.filter(({ people }) => !people.length).slice(MOST_WATCHED);
  for (const { id } of [...played, ...watched]) localStorage.removeItem(PREFIX + id);
}
