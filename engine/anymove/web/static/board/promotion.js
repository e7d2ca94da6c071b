// Asking a person what a pawn becomes, in a column of choices over its file.

import { byId, make } from "../base/dom.js";
import { shown } from "../game/game.js";
import { destinationOf, promotionOf } from "../game/squares.js";
import { figure, kindName } from "./figures.js";

// The usual choice comes first, where Enter takes it. Fairy letters go before all of these.
const ORDER = "qnrbk";
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const dialog = byId("promotion");
const choices = byId("promotions");

/** One of the moves, which differ only in their promotion, or undefined if none is chosen. */
export function choosePromotion(moves) {
  const rank = (move) => ORDER.indexOf(promotionOf(move));
  choices.replaceChildren(...moves.toSorted((a, b) => rank(a) - rank(b)).map(choice));
  placeOver(byId(destinationOf(moves[0])));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      choices.replaceChildren();
      resolve(moves.find((move) => promotionOf(move) === dialog.returnValue));
    };
  });
}

function choice(move) {
  const pieceId = `${promotionOf(move)}-1-${shown().position.turn}`;
  const properties = { value: promotionOf(move), ariaLabel: kindName(pieceId) };
  return make("button", properties, figure(pieceId));
}

/** The column starts on the cell and runs towards the middle of the board. */
function placeOver(cell) {
  const [box, board] = [cell, byId("board")].map((element) => element.getBoundingClientRect());
  const upwards = box.top > board.top + board.height / 2;
  const top = upwards ? box.bottom - box.height * choices.children.length : box.top;
  dialog.classList.toggle("upwards", upwards);
  dialog.style.setProperty("--cell", `${box.width}px`);
  Object.assign(dialog.style, { left: `${box.left + scrollX}px`, top: `${top + scrollY}px` });
}

// A click on the backdrop has the dialog itself as its target.
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());

dialog.addEventListener("keydown", (event) => {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const buttons = [...choices.children];
  const reversed = dialog.classList.contains("upwards") && /Up|Down/.test(event.key);
  const next = buttons.indexOf(document.activeElement) + STEPS[event.key] * (reversed ? -1 : 1);
  buttons.at(next % buttons.length).focus();
});
