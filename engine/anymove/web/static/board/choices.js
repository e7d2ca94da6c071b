// Asking a person which of the moves to one cell is meant, in a column of choices over its file.

import { byId, make } from "../base/dom.js";
import { shown } from "../game/game.js";
import { idOf } from "../game/pieces.js";
import { destinationOf, originOf, promotionOf } from "../game/squares.js";
import { figure, kindName } from "./figures.js";

// The usual choice comes first, where Enter takes it. Fairy letters go before all of these,
// and to leave the man as it is goes last.
const ORDER = "qnrbk";
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const dialog = byId("promotion");
const choices = byId("promotions");

/** One of a man's moves to one cell, or undefined if none is chosen. */
export function chooseMove(pieceId, [move]) {
  const [origin, destination] = [originOf(move), destinationOf(move)];
  const offered = shown().position.choices[origin + destination];
  if (!offered) return move;
  const rank = ({ uci }) => (promotionOf(uci) ? ORDER.indexOf(promotionOf(uci)) : ORDER.length);
  const sorted = offered.toSorted((a, b) => rank(a) - rank(b));
  // A figure says enough only where the man must become one of them, or is one way up or the other.
  const isForced = offered.every(({ uci }) => promotionOf(uci));
  const turnsOver = offered.every(({ uci }) => !/[a-z]/.test(promotionOf(uci)));
  const isPlain = origin !== destination && (isForced || turnsOver);
  // The second click of a double click lands on the first choice. Only a queen is that usual.
  choices.onclick = (event) => event.detail < 2 || isForced || event.preventDefault();
  choices.replaceChildren(...sorted.map((each) => choice(pieceId, each, isPlain)));
  dialog.classList.toggle("spelt", !isPlain);
  dialog.returnValue = "";
  placeOver(byId(destination));
  return new Promise((resolve) => {
    dialog.onclose = () => {
      choices.replaceChildren();
      resolve(dialog.returnValue || undefined);
    };
  });
}

function choice(moverId, { uci, san, label = san, man }, isPlain) {
  const pieceId = man ? idOf(man) : moverId;
  const ariaLabel = isPlain ? kindName(pieceId) : `${label}: ${kindName(pieceId)}`;
  const caption = isPlain ? [] : [make("b", {}, label)];
  return make("button", { value: uci, ariaLabel }, figure(pieceId), ...caption);
}

/** The column starts on the cell and runs towards the middle of the board, within the window. */
function placeOver(cell) {
  const [box, board] = [cell, byId("board")].map((element) => element.getBoundingClientRect());
  const upwards = box.top > board.top + board.height / 2;
  dialog.classList.toggle("upwards", upwards);
  dialog.style.setProperty("--cell", `${box.width}px`);
  dialog.showModal();
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const { clientWidth, clientHeight } = document.documentElement;
  const within = (start, room) => `${Math.max(0, Math.min(start, room))}px`;
  dialog.style.left = within(box.left, clientWidth - width);
  dialog.style.top = within(upwards ? box.bottom - height : box.top, clientHeight - height);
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
