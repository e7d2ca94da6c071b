// How a man looks, and what it is called.

import { make } from "../base/dom.js";
import { game } from "../game/game.js";
import {
  COLOR_NAMES, colorOf, getPieceUnicode, hasFigure, symbolOf, typeOf,
} from "../game/pieces.js";

/** What the server says about a man's type and colour. */
export const kindOf = (pieceId) => game.kinds[symbolOf(pieceId)];

/** Whether a man is royal when its figure does not say so, or is not when it does. */
export function hasOddRank(pieceId) {
  const { royal, fairy } = kindOf(pieceId);
  return typeOf(pieceId) === "k" ? !royal || fairy : royal;
}

/** A variant's own pawns get only a dot, since a word on each of them would clutter the board. */
export function badgeOf(pieceId) {
  const { badge, generator, own } = kindOf(pieceId);
  return typeOf(pieceId) === "p" && generator === own ? "•" : badge;
}

export function figure(pieceId, tag = "span") {
  const [type, color, kind] = [typeOf(pieceId), colorOf(pieceId), kindOf(pieceId)];
  const man = make(tag, { className: "man", ariaHidden: "true" }, getPieceUnicode(pieceId));
  man.dataset.color = color;
  man.classList.toggle("counter", !hasFigure(type));
  man.classList.toggle("royal", kind.royal && hasOddRank(pieceId));
  if (color === "w" && hasFigure(type)) man.dataset.fill = getPieceUnicode(`${type}-1-b`);
  if (kind.fairy) man.dataset.badge = badgeOf(pieceId);
  if (kind.fairy || hasOddRank(pieceId)) man.title = nameOf(pieceId);
  return man;
}

export function kindName(pieceId) {
  const { slot, generator, fairy, royal } = kindOf(pieceId);
  const name = hasFigure(typeOf(pieceId)) ? slot : slot.toUpperCase();
  const moving = fairy ? `${name} moving as ${generator}` : name;
  if (hasOddRank(pieceId) || (fairy && generator === "king")) {
    return `${moving}, ${royal ? "royal" : "not royal"}`;
  }
  return moving;
}

export const nameOf = (pieceId) => `${COLOR_NAMES[colorOf(pieceId)]} ${kindName(pieceId)}`;
