// The list of recent games, each to reopen or to download.

import { byId, make } from "../base/dom.js";
import { act } from "../base/queue.js";
import { recentGames } from "../game/archive.js";
import { pause } from "../game/autoplay.js";
import { game, openGame } from "../game/game.js";
import { setSide } from "../game/settings.js";
import { downloadPgn } from "./sharing.js";
import { describeOutcome, describeRules, scoreOf } from "./status.js";

const PLAYERS = { "": "Watched", w: "You as White", b: "You as Black", wb: "You as both" };

const list = byId("recent");
let drawn = "";
let leftOut = null;

/** The game on the board is left out, so that the list stands still while it is played. */
export function drawRecent() {
  if (leftOut === game.id) return;
  leftOut = game.id;
  fillList();
}

function fillList() {
  const games = recentGames().filter(({ id }) => id !== leftOut);
  const wanted = JSON.stringify(games.map(({ id, outcome, people }) => [id, outcome, people]));
  if (wanted !== drawn) list.replaceChildren(...games.map(entry));
  drawn = wanted;
}

function entry(saved) {
  const { id, rules, moves, outcome, people } = saved;
  const side = ["w", "b"].filter((color) => people.includes(color)).join("");
  const ending = outcome ? describeOutcome(outcome) : "Unfinished";
  const count = Math.ceil(moves.length / 2);
  const time = new Date(saved.saved).toLocaleString();
  const open = make(
    "button",
    { className: "open", title: time },
    make("b", {}, outcome ? scoreOf(outcome) : "…"),
    make("strong", {}, `${PLAYERS[side]} · ${describeRules(rules)}`),
    make("small", {}, `${ending} · ${count} ${count === 1 ? "move" : "moves"}`),
  );
  // Another tab may have played on since the list was drawn.
  const newest = () => recentGames().find((other) => other.id === id) ?? saved;
  open.onclick = () =>
    act(list, async () => {
      await openGame(newest());
      setSide(side);
      pause();
      byId("table").scrollIntoView({ block: "nearest" });
    });
  const download = make("button", { className: "pgn", ariaLabel: "Download PGN" }, "PGN");
  download.onclick = () => act(list, () => downloadPgn(newest()));
  return make("li", { className: side ? "own" : "" }, open, download);
}

addEventListener("storage", fillList);
