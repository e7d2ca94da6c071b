// The game in words: its name, its status and its result.

import { byId, setText } from "../base/dom.js";
import { announce } from "../base/notice.js";
import { isPaused } from "../game/autoplay.js";
import {
  game, isLookingBack, isMidMove, isPersonsTurn, latest, shown, takeBackPoint,
} from "../game/game.js";
import { passIn } from "../game/moves.js";
import { COLOR_NAMES } from "../game/pieces.js";
import { personTakesPart, titleOf } from "../game/settings.js";
import { destinationOf } from "../game/squares.js";

const WINNERS = { "1-0": 0, "0-1": 1 };
// For the terminations that do not read well as they are, and for which no clause gave a reason.
const ENDINGS = {
  "seventyfive-moves": "the seventy-five-move rule",
  "move-rule": "the move rule",
  "no-moves": "leaving the other side no move",
  blocked: "a side having no move",
  "all-given-away": "giving its men away",
  "king-given-away": "giving its king away",
  "bare-king": "a bare king",
  "check-count": "the count of checks",
  "horde-destroyed": "destroying the horde",
  "king-captured": "capturing a king",
  "king-of-the-hill": "reaching the hill",
  race: "reaching the goal",
  castled: "castling",
  "castling-lost": "the other side’s loss of castling",
  "self-mate": "being mated",
  "mate-by-knight": "being mated by a man that may not mate",
  "perpetual-check": "the other side’s perpetual check",
  "perpetual-chase": "the other side’s perpetual chase",
  "move-repetition": "the other side’s repeated move",
  passes: "two passes",
};

let lastResult = "";

export const scoreOf = ({ result }) => result.replaceAll("1/2", "½").replace("-", "–");

/** Of a position, or of a recent game, which has its own `sides`. */
export function describeOutcome({ outcome: { result, termination }, reason, sides }) {
  const verdict = result in WINNERS ? `${(sides ?? game.look.sides)[WINNERS[result]]} wins` : "Draw";
  return `${verdict} by ${reason ?? ENDINGS[termination] ?? termination.replaceAll("-", " ")}`;
}

export function describeRules({ variant, chess960, conditions, pieces }, title = titleOf(variant)) {
  const name = [title, ...conditions].join(" + ") + (chess960 ? " (Chess960)" : "");
  return [name, ...Object.entries(pieces).map((swap) => swap.join("="))].join(", ");
}

export function showOpened() {
  const { rules, index, seed } = game;
  const label = describeRules(rules, rules.variant);
  setText("game-label", `${label} · game ${index + 1} · seed ${seed}`);
  setText("title", describeRules(rules));
  document.title = `${describeRules(rules)} · anymove`;
  for (const [color, id] of [["w", "play-white"], ["b", "play-black"]]) {
    setText(id, `Play as ${COLOR_NAMES[color]}`);
    byId(id).dataset.side = COLOR_NAMES[color];
    byId("side").querySelector(`[value=${color}]`).text = COLOR_NAMES[color];
  }
  setText("previous", lastResult);
  announce(`${game.plies.length > 1 ? "Game opened" : "New game"}. ${statusText()}`);
}

export function showStatus() {
  setText("pause", isPaused() || isLookingBack() ? "Play" : "Pause");
  if (!game) return;
  const [{ fen, turn }, { outcome }] = [shown().position, latest().position];
  const over = outcome && !isLookingBack();
  setText("status", statusText());
  Object.assign(byId("status").dataset, { turn: over ? "" : turn, side: COLOR_NAMES[turn] });
  setText("result", outcome ? describeOutcome(latest().position) : "");
  byId("result").hidden = !outcome;
  byId("result").dataset.score = outcome ? scoreOf(outcome) : "";
  setText("fen", fen);
  byId("pass").hidden = !(isPersonsTurn() && !isLookingBack() && passIn(shown().position));
  setText("pass", shown().position.wall_alone ? "Wall" : "Pass");
  byId("end-move").hidden = !(isPersonsTurn() && shown().next?.optional);
  byId("move-form").hidden = !personTakesPart();
  setText("take-back", isMidMove() ? "Undo leg" : "Take back");
  byId("take-back").ariaDisabled = String(!isMidMove() && takeBackPoint() < 0);
  if (outcome) lastResult = `Game ${game.index + 1}: ${byId("result").textContent}`;
}

export function announcePly(before) {
  const { move, position } = shown();
  // Two moves a second would drown a screen reader.
  const wanted = isPaused() || personTakesPart() || isLookingBack() || position.outcome;
  if (!before || before === shown() || !wanted) return;
  if (isMidMove()) {
    const targets = new Set(position.moves.map(destinationOf));
    return announce(`${statusText()}: ${[...targets].join(", ")}`);
  }
  const mover = move && COLOR_NAMES[game.plies[game.cursor - 1].position.turn];
  announce((move ? `${mover} played ${move.label ?? move.san}. ` : "") + statusText());
}

function statusText() {
  const { next, position: { turn, checks, outcome, moves_left: left } } = shown();
  if (outcome) return describeOutcome(shown().position);
  const side = COLOR_NAMES[turn];
  const notes = (checks.length ? ", in check" : "") + (left > 1 ? `, ${left} moves left` : "");
  if (isLookingBack()) return `Looking back: ${side} to move${notes}`;
  if (next?.wall) return `Place the ${game.look.wall}`;
  if (next) return next.optional ? "Move on, or end the move" : "Move on";
  if (isPersonsTurn()) return `Your move as ${side}${notes}`;
  return `${side} to move${notes}${isPaused() ? " (paused)" : ""}`;
}
