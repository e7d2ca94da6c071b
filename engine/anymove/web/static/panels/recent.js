// The list of recent games, each to reopen or to download.

import { byId, make } from "../base/dom.js";
import { act } from "../base/queue.js";
import { begunAt, recentGames } from "../game/archive.js";
import { pause } from "../game/autoplay.js";
import { game, openGame } from "../game/game.js";
import { setSide } from "../game/settings.js";
import { downloadPgn } from "./sharing.js";
import { describeOutcome, describeRules, scoreOf } from "./status.js";

const USUAL_SIDES = ["White", "Black"];
const DOUBLE_CLICK_MS = 500;
const TIME = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };

const list = byId("recent");
// By id. A row keeps its place and its elements, so that neither a pointer nor the focus loses it.
const rows = new Map();

/** With an entry, only that game has changed. */
export function drawRecent(changed) {
  if (rows.has(changed?.id)) return describe(rows.get(changed.id), changed);
  const games = recentGames();
  for (const [id, row] of rows) {
    if (games.some((entry) => entry.id === id)) continue;
    row.element.remove();
    rows.delete(id);
  }
  games.forEach((entry, place) => {
    if (!rows.has(entry.id)) {
      rows.set(entry.id, newRow());
      list.insertBefore(rows.get(entry.id).element, list.children[place] ?? null);
    }
    describe(rows.get(entry.id), entry);
  });
}

const sideOf = ({ people }) => ["w", "b"].filter((color) => people.includes(color)).join("");

function newRow() {
  const lines = ["b", "strong", "small", "small"].map((tag) => make(tag));
  const open = make("button", { className: "open" }, ...lines);
  const download = make("button", { className: "pgn", ariaLabel: "Download PGN" }, "PGN");
  const row = { element: make("li", {}, open, download), open, lines };
  open.onclick = () => act(list, () => reopen(row.entry));
  download.onclick = () => act(list, () => downloadPgn(row.entry));
  return row;
}

function describe(row, entry) {
  const { id, rules, index, moves, outcome, ending = moves.slice(-2), again = 0 } = entry;
  const count = Math.ceil((moves.length - again) / 2);
  const length = `${count} ${count === 1 ? "move" : "moves"}`;
  const time = new Date(begunAt(entry)).toLocaleString([], TIME);
  const { sides = USUAL_SIDES } = entry;
  const player = { w: sides[0], b: sides[1], wb: "both" }[sideOf(entry)];
  const state = outcome ? describeOutcome({ ...entry, sides }) : "Unfinished";
  const texts = [
    outcome ? scoreOf(outcome) : "…",
    `${player ? `You as ${player}` : "Watched"} · ${describeRules(rules)}`,
    `${state} · ${length}, last ${ending.join(" ")}`,
    `Game ${index + 1} · ${time}`,
  ];
  row.entry = entry;
  row.lines.forEach((line, at) => (line.textContent = texts[at]));
  row.element.className = sideOf(entry) ? "own" : "";
  row.open.ariaCurrent = String(id === game?.id);
}

async function reopen(entry) {
  await openGame(entry);
  setSide(sideOf(entry));
  pause();
  // Not at once, or the second press of a double click would land on something else.
  setTimeout(() => byId("table").scrollIntoView({ block: "nearest" }), DOUBLE_CLICK_MS);
}
