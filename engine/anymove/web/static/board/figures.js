// How a man looks, and what it is called.

import { make } from "../base/dom.js";
import { game } from "../game/game.js";
import {
  COLOR_NAMES, colorOf, getPieceUnicode, hasFigure, idOf, letterOf, symbolOf, typeOf,
} from "../game/pieces.js";
import { BETZA } from "../game/settings.js";

/** What the server says about a man's type and colour. */
export const kindOf = (pieceId) => game.kinds[symbolOf(pieceId)];

/** Whether a man is royal when its figure does not say so, or is not when it does. */
export function hasOddRank(pieceId) {
  const { royal, fairy } = kindOf(pieceId);
  return typeOf(pieceId) === "k" ? !royal || fairy : royal;
}

/** A side's one plain king needs no mark. */
export function isMarkedRoyal(pieceId, { cells, position }) {
  if (!position.royal.includes(cells[pieceId])) return false;
  const alike = Object.values(position.men).filter((symbol) => symbol === symbolOf(pieceId));
  return hasOddRank(pieceId) || alike.length > 1;
}

/** The name of a variant's own generator tells a player nothing if it is Betza notation. */
function isNameless(pieceId) {
  const { generator, own } = kindOf(pieceId);
  return generator === own && generator.startsWith(BETZA);
}

/** A variant's own pawn, or its own kind of knight, gets a dot, since a word would only clutter. */
function badgeOf(pieceId) {
  const { badge, generator, own, slot } = kindOf(pieceId);
  const isFamiliar = generator === own && (slot === "pawn" || generator.endsWith(`-${slot}`));
  return isFamiliar || isNameless(pieceId) ? "•" : badge;
}

/** A man that never moves is a plain stone, and one that chess has no figure for is a counter. */
function lookOf(pieceId) {
  if (kindOf(pieceId).stone) return "stone";
  return hasFigure(pieceId) ? "figure" : "counter";
}

export function figure(pieceId, tag = "span") {
  const [color, { fairy }, look] = [colorOf(pieceId), kindOf(pieceId), lookOf(pieceId)];
  const man = make(tag, { className: `man ${look}`, ariaHidden: "true" }, getPieceUnicode(pieceId));
  man.dataset.color = color;
  man.classList.toggle("plus", typeOf(pieceId) !== letterOf(pieceId));
  if (look === "figure") {
    if (color === "w") man.dataset.fill = getPieceUnicode(idOf(typeOf(pieceId)));
    if (fairy) man.dataset.badge = badgeOf(pieceId);
  }
  if (fairy || hasOddRank(pieceId)) man.title = nameOf(pieceId);
  return man;
}

export function slotName(pieceId) {
  const { slot } = kindOf(pieceId);
  return slot === typeOf(pieceId) ? slot.toUpperCase() : slot;
}

export function kindName(pieceId) {
  const { generator, fairy, royal, stone } = kindOf(pieceId);
  if (stone) return "stone";
  const name = slotName(pieceId);
  const moving = fairy && !isNameless(pieceId) ? `${name} moving as ${generator}` : name;
  if (hasOddRank(pieceId) || (fairy && generator === "king")) {
    return `${moving}, ${royal ? "royal" : "not royal"}`;
  }
  return moving;
}

export const nameOf = (pieceId) => `${COLOR_NAMES[colorOf(pieceId)]} ${kindName(pieceId)}`;
