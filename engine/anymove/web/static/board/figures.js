// How a man looks, and what it is called.

import { byId, make } from "../base/dom.js";
import { withStorage } from "../game/archive.js";
import { emit, game, kindOf } from "../game/game.js";
import {
  COLOR_NAMES, colorOf, getPieceUnicode, hasFigure, idOf, letterOf, symbolOf, typeOf,
} from "../game/pieces.js";
import { BETZA } from "../game/settings.js";

const SCRIPT_KEY = "anymove-script";
const UNASSIGNED = "\u0378";

const script = byId("script");

export function connectFigures() {
  script.addEventListener("change", () => {
    withStorage(() => localStorage.setItem(SCRIPT_KEY, script.value));
    emit("show", null);
  });
}

/** Offer the game's own characters, if it has any and a font has them all. */
export function offerCharacters() {
  const characters = Object.values(game.kinds).flatMap(({ character }) => [...character]);
  const pen = make("canvas").getContext("2d");
  pen.font = `100px ${getComputedStyle(byId("board")).fontFamily}`;
  // What no font has is drawn as a box, and every such box is as wide as the next.
  const isDrawn = (text) => pen.measureText(text).width !== pen.measureText(UNASSIGNED).width;
  const isLegible = characters.every((each) => each < "\u2000" || isDrawn(each));
  script.closest("label").hidden = !characters.length;
  script.options[0].disabled = !isLegible;
  script.options[0].text = isLegible ? "characters" : "characters (no font)";
  const wanted = withStorage(() => localStorage.getItem(SCRIPT_KEY)) ?? "characters";
  script.value = isLegible ? wanted : "letters";
}

/** Whether a man may be royal though its figure does not say so. */
export function hasOddRank(pieceId) {
  const { royal, fairy } = kindOf(pieceId);
  return royal && (typeOf(pieceId) !== "k" || (fairy && shapeOf(pieceId) === "figure"));
}

/** A side's one plain king needs no mark. */
export function isMarkedRoyal(pieceId, { cells, position }) {
  if (!position.royal.includes(cells[pieceId])) return false;
  const alike = Object.values(position.men).filter((symbol) => symbol === symbolOf(pieceId));
  return hasOddRank(pieceId) || alike.length > 1;
}

/** Among figures, a man that never moves is a stone, and one that chess lacks is a counter. */
export function shapeOf(pieceId) {
  if (game.look.men !== "figures") return game.look.men.replace(/s$/, "");
  if (kindOf(pieceId).stone) return "stone";
  return hasFigure(pieceId) && !kindOf(pieceId).character ? "figure" : "counter";
}

export function figure(pieceId, tag = "span") {
  const [color, shape, { badge, character }] = [colorOf(pieceId), shapeOf(pieceId), kindOf(pieceId)];
  const written = script.value === "characters" && character;
  const isLettered = ["disc", "wedge"].includes(shape) || character;
  const text = written || (isLettered ? typeOf(pieceId).toUpperCase() : getPieceUnicode(pieceId));
  const man = make(tag, { className: `man ${shape}`, ariaHidden: "true" }, text);
  Object.assign(man.dataset, { color, side: COLOR_NAMES[color] });
  man.classList.toggle("plus", typeOf(pieceId) !== letterOf(pieceId));
  man.classList.toggle("written", Boolean(written));
  // Where there are several kinds of stone, all but the pawns say which they are.
  const isAlone = Object.keys(game.kinds).length === 2;
  man.classList.toggle("blank", shape === "stone" && !written && (isAlone || typeOf(pieceId) === "p"));
  if (shape === "figure" && color === "w") man.dataset.fill = getPieceUnicode(idOf(typeOf(pieceId)));
  if (badge) man.dataset.badge = badge;
  man.style.setProperty("--letters", badge.length);
  if (badge || shape !== "figure") man.title = nameOf(pieceId);
  return man;
}

/** A man that has kept its name through a swap says what it moves as. */
export function kindName(pieceId) {
  const { name, badge, generator, own } = kindOf(pieceId);
  const isHidden = generator !== own && badge.length && badge.replaceAll("-", " ") !== name;
  return isHidden ? `${name} moving as ${generator.replace(BETZA, "")}` : name;
}

export const nameOf = (pieceId) => `${COLOR_NAMES[colorOf(pieceId)]} ${kindName(pieceId)}`;
