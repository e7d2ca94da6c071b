// How a man looks, and what it is called.

import { make } from "./dom.js";
import { COLOR_NAMES, getPieceUnicode, hasFigure } from "./pieces.js";

/** `kind` is the server's legend for the type. */
export function figure(type, color, kind) {
  const man = make("span", { className: "man", ariaHidden: "true" });
  man.append(getPieceUnicode(`${type}-1-${color}`));
  man.dataset.color = color;
  man.classList.toggle("counter", !hasFigure(type));
  man.classList.toggle("fairy", kind.fairy);
  if (color === "w" && hasFigure(type)) man.dataset.fill = getPieceUnicode(`${type}-1-b`);
  if (kind.fairy) {
    man.dataset.badge = badgeOf(type, kind);
    man.title = nameOf(type, color, kind);
  }
  return man;
}

export function badgeOf(type, { generator }) {
  return hasFigure(type) ? generator[0].toUpperCase() + generator.slice(1, 2) : type.toUpperCase();
}

export function kindName(type, { slot, generator, fairy }) {
  if (!fairy) return slot;
  return hasFigure(type) ? `${slot} moving as ${generator}` : `${generator} (fairy piece)`;
}

export function nameOf(type, color, kind) {
  return `${COLOR_NAMES[color]} ${kindName(type, kind)}`;
}
