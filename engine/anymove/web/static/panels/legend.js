// The rules in a line each, and every man that is not as in chess, with a diagram of its moves.

import { byId, capitalize, make, setText } from "../base/dom.js";
import { game } from "../game/game.js";
import { hasFigure, idOf, typeOf } from "../game/pieces.js";
import { ROWS, isDark } from "../game/squares.js";
import { badgeOf, figure, hasOddRank, kindName, kindOf, nameOf } from "../board/figures.js";

export function drawLegend() {
  const line = ([name, text]) => make("p", {}, make("b", {}, name), ` ${text}`);
  setText("rule", game.descriptions.variant);
  byId("added-rules").replaceChildren(...Object.entries(game.descriptions.conditions).map(line));
  const entries = [];
  for (const type of Object.keys(game.kinds).filter((symbol) => /[a-z]/.test(symbol))) {
    const [white, black] = [idOf(type.toUpperCase()), idOf(type)];
    const alike = kindName(white) === kindName(black);
    for (const pieceId of (alike ? [white] : [white, black]).filter(isUnusual)) {
      // The piece that is being typed comes first, right under its field.
      const typed = kindOf(pieceId).generator === `betza:${byId("betza").value.trim()}`;
      entries[typed ? "unshift" : "push"](entry(pieceId, (alike ? kindName : nameOf)(pieceId)));
    }
  }
  byId("legend").replaceChildren(...entries);
  byId("legend-key").hidden = !entries.length;
}

const isUnusual = (pieceId) => kindOf(pieceId).fairy || hasOddRank(pieceId);

function entry(pieceId, name) {
  const { fairy, description } = kindOf(pieceId);
  const title = make("strong", {}, capitalize(name));
  const badge = make("b", { className: "badge" }, badgeOf(pieceId));
  const mark = fairy && hasFigure(typeOf(pieceId)) ? [badge, " "] : [];
  const words = make("div", {}, ...mark, title, make("p", {}, description));
  return make("li", {}, diagram(pieceId), words);
}

/** Each part of the server's diagram, such as "captures", is a class of the cells that it lists. */
function diagram(pieceId) {
  const parts = kindOf(pieceId).diagram;
  const cells = ROWS.flat().map((cellId) => {
    const names = Object.keys(parts).filter((name) => parts[name].includes(cellId));
    const cell = make("i", { className: names.join(" ") });
    cell.classList.toggle("dark", isDark(cellId));
    if (names.includes("origin")) cell.append(figure(pieceId, "i"));
    return cell;
  });
  const words = Object.entries(parts).map(([name, ids]) => `${name}: ${ids.join(" ") || "none"}`);
  return make("div", { className: "diagram", role: "img", ariaLabel: words.join("; ") }, ...cells);
}
