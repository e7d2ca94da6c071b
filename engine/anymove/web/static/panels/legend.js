// How to play: the rules, what the marks mean, and a diagram for every man that is not as in chess.

import { byId, capitalize, make } from "../base/dom.js";
import { game, kindOf } from "../game/game.js";
import { idOf, symbolOf, typeOf } from "../game/pieces.js";
import { BETZA } from "../game/settings.js";
import { isDark, rowsOfNames, shape } from "../game/squares.js";
import { labelsSoFar, tintOf } from "../board/decor.js";
import { figure, hasOddRank, isMarkedRoyal, kindName, nameOf, shapeOf } from "../board/figures.js";

const legend = byId("legend");
let drawn = "";

/** A game can bring new kinds of men and new marks as it goes. */
export function drawLegend(before) {
  const seen = new Set(game.plies.flatMap(({ position }) => Object.values(position.men)));
  const occurs = (symbol) => game.kinds[symbol].occurs || seen.has(symbol);
  const symbols = Object.keys(game.kinds).filter(occurs);
  const wanted = String([symbols, labelsSoFar()]);
  if (before && wanted === drawn) return;
  drawn = wanted;
  const { variant: goal, own } = game.descriptions;
  byId("rule").replaceChildren(...[goal, ...own].map((text) => make("li", {}, text)));
  byId("marks").replaceChildren(...marks());
  const explained = legend.querySelector(".current")?.dataset.symbol;
  legend.replaceChildren(...men(symbols));
  byId("legend-key").hidden = true;
  const isTyped = (symbol) => game.kinds[symbol].generator === BETZA + byId("betza").value.trim();
  const first = legend.firstChild?.dataset.symbol;
  for (const symbol of [first, explained, symbols.find(isTyped)]) if (symbol) explain(idOf(symbol));
}

/** Every man's name is in sight, and the diagram of the one that was last picked. */
export function explain(pieceId) {
  const entries = [...legend.children];
  const among = (symbol) => entries.find(({ dataset }) => dataset.symbol === symbol);
  const chosen = among(symbolOf(pieceId)) ?? among(typeOf(pieceId).toUpperCase());
  for (const entry of chosen ? entries : []) {
    entry.classList.toggle("current", entry === chosen);
    entry.firstChild.ariaPressed = String(entry === chosen);
  }
  byId("legend-key").hidden = !legend.querySelector(".current .diagram");
}

function marks() {
  const mark = (className, text) => make("li", {}, make("i", { className }), make("p", {}, text));
  const [start, labels] = [game.plies[0], labelsSoFar()];
  const { lines } = start.position;
  const hasRoyal = Object.keys(start.cells).some((pieceId) => isMarkedRoyal(pieceId, start));
  return [
    ...labels.map((label) => mark(tintOf(label, labels), capitalize(label))),
    lines.length > 0 && mark("line", "A line between squares"),
    hasRoyal && mark("royal", "Can be checked just now"),
  ].filter(Boolean);
}

/** One entry for both colours, where they are alike. */
function men(symbols) {
  const entries = [];
  for (const type of new Set(symbols.map((symbol) => symbol.toLowerCase()))) {
    const sides = symbols.filter((each) => each.toLowerCase() === type).map((each) => idOf(each));
    const alike = sides.length > 1 && wordsFor(sides[0]) === wordsFor(sides[1]);
    for (const pieceId of (alike ? sides.slice(0, 1) : sides).filter(isUnusual)) {
      entries.push(entry(pieceId, (alike || sides.length < 2 ? kindName : nameOf)(pieceId)));
    }
  }
  return entries;
}

const wordsFor = (pieceId) => kindName(pieceId) + kindOf(pieceId).description;

function isUnusual(pieceId) {
  const { badge, fairy } = kindOf(pieceId);
  return fairy || badge || shapeOf(pieceId) !== "figure" || hasOddRank(pieceId);
}

function entry(pieceId, name) {
  const { description, stone } = kindOf(pieceId);
  const man = make("div", { className: "sample" }, figure(pieceId, "i"));
  const title = make("strong", {}, capitalize(name));
  const button = make("button", { onclick: () => explain(pieceId) }, man, title);
  const words = make("p", {}, make("b", {}, capitalize(name)), description);
  const item = make("li", {}, button, make("div", {}, ...(stone ? [] : [diagram(pieceId)]), words));
  item.dataset.symbol = symbolOf(pieceId);
  return item;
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
