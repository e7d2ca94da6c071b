// Asking a person what a pawn becomes.

import { byId, make } from "./dom.js";
import { figure, kindName } from "./figures.js";
import { game } from "./game.js";
import { promotionOf } from "./squares.js";

// The usual choice comes first, where Enter takes it. Fairy letters go before all of these.
const ORDER = "qrbn";

/** One of the moves, which differ only in their promotion, or undefined if none is chosen. */
export function choosePromotion(moves) {
  const dialog = byId("promotion");
  const types = moves.map(promotionOf).sort((a, b) => ORDER.indexOf(a) - ORDER.indexOf(b));
  const buttons = types.map((type) => {
    const kind = game.legend[type];
    const properties = { value: type, ariaLabel: kindName(type, kind) };
    return make("button", properties, figure(type, game.position.turn, kind));
  });
  byId("promotions").replaceChildren(...buttons);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      byId("promotions").replaceChildren();
      resolve(moves.find((move) => promotionOf(move) === dialog.returnValue));
    };
  });
}
