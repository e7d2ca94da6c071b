// How to play: the rules, what the marks mean, and a diagram for every man that is not as in chess.

import { byId, capitalize, make } from "../base/dom.js";
import { game } from "../game/game.js";
import { idOf } from "../game/pieces.js";
import { BETZA } from "../game/settings.js";
import { isDark, rowsOfNames, shape } from "../game/squares.js";
import { labelsSoFar, tintOf } from "../board/decor.js";
import {
  figure, hasOddRank, isMarkedRoyal, kindName, kindOf, nameOf, slotName,
} from "../board/figures.js";

const USUAL_GOAL = "Unless said otherwise, checkmate wins.";

let drawn = "";

/** A game can bring new kinds of men and new marks as it goes. */
export function drawLegend(before) {
  const seen = new Set(game.plies.flatMap(({ position }) => Object.values(position.men)));
  const occurs = (symbol) => game.kinds[symbol].occurs || seen.has(symbol);
  const symbols = Object.keys(game.kinds).filter(occurs);
  const wanted = String([symbols, labelsSoFar()]);
  if (before && wanted === drawn) return;
  drawn = wanted;
  const { variant, own, conditions } = game.descriptions;
  const line = ([name, text]) => make("p", {}, make("b", {}, name), ` ${text}`);
  const rest = symbols.some((symbol) => game.kinds[symbol].royal) ? [USUAL_GOAL] : [];
  const paragraphs = (texts) => texts.map((text) => make("p", {}, text));
  byId("rule").replaceChildren(...paragraphs([variant, ...rest]));
  byId("own-rules").hidden = !own.length;
  byId("own-rules").lastElementChild.replaceChildren(...paragraphs(own));
  byId("added-rules").replaceChildren(...Object.entries(conditions).map(line));
  byId("marks").replaceChildren(...marks());
  byId("legend").replaceChildren(...men(symbols));
  byId("legend-key").hidden = !byId("legend").querySelector(".diagram");
}

function marks() {
  const mark = (className, text) => make("li", {}, make("i", { className }), make("p", {}, text));
  const [start, labels] = [game.plies[0], labelsSoFar()];
  const { lines, pockets } = start.position;
  const hasRoyal = Object.keys(start.cells).some((pieceId) => isMarkedRoyal(pieceId, start));
  return [
    ...labels.map((label) => mark(tintOf(label, labels), capitalize(label))),
    lines.length > 0 && mark("line", "A line between squares"),
    hasRoyal && mark("royal", "Royal just now"),
    pockets && mark("pocketed", "A pocket. Pick a man in it to see its drops, if it has any."),
  ].filter(Boolean);
}

/** One entry for both colours, where they are alike. */
function men(symbols) {
  const entries = [];
  for (const type of new Set(symbols.map((symbol) => symbol.toLowerCase()))) {
    const sides = symbols.filter((each) => each.toLowerCase() === type).map((each) => idOf(each));
    const alike = sides.length > 1 && wordsFor(sides[0]) === wordsFor(sides[1]);
    for (const pieceId of (alike ? sides.slice(0, 1) : sides).filter(isUnusual)) {
      // The piece that is being typed comes first, right under its field.
      const typed = kindOf(pieceId).generator === BETZA + byId("betza").value.trim();
      entries[typed ? "unshift" : "push"](entry(pieceId, (alike ? kindName : nameOf)(pieceId)));
    }
  }
  return entries;
}

const wordsFor = (pieceId) => kindName(pieceId) + describe(pieceId);

function isUnusual(pieceId) {
  const { fairy, promotions } = kindOf(pieceId);
  const asInChess = ["", "bnqr"].includes(promotions.toSorted().join("").toLowerCase());
  return fairy || !asInChess || hasOddRank(pieceId);
}

function describe(pieceId) {
  const { description, promotions } = kindOf(pieceId);
  const names = promotions.map((symbol) => slotName(idOf(symbol))).join(", ");
  return names ? `${description} Promotes to ${names}.` : description;
}

function entry(pieceId, name) {
  const title = make("strong", {}, capitalize(name));
  const man = make("div", { className: "sample" }, figure(pieceId, "i"));
  const words = make("div", {}, man, title, make("p", {}, describe(pieceId)));
  return make("li", {}, ...(kindOf(pieceId).stone ? [] : [diagram(pieceId)]), words);
}

/** Each part of the server's diagram, such as "captures", is a class of the cells that it lists. */
function diagram(pieceId) {
  const parts = kindOf(pieceId).diagram;
  const cells = rowsOfNames().flat().map((cellId) => {
    const names = Object.keys(parts).filter((name) => parts[name].includes(cellId));
    const cell = make("i", { className: names.join(" ") });
    cell.classList.toggle("dark", isDark(cellId));
    cell.classList.toggle("hole", !shape.squares.has(cellId));
    if (names.includes("origin")) cell.append(figure(pieceId, "i"));
    return cell;
  });
  const words = Object.entries(parts).map(([name, ids]) => `${name}: ${ids.join(" ") || "none"}`);
  return make("div", { className: "diagram", role: "img", ariaLabel: words.join("; ") }, ...cells);
}
