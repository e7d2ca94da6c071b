// The strips above and below the board: each side's men in hand, and its counters.

import { byId, make } from "../base/dom.js";
import { game, shown } from "../game/game.js";
import { POCKET } from "../game/moves.js";
import { COLOR_NAMES } from "../game/pieces.js";
import { figure, nameOf } from "./figures.js";

export function drawPockets(before) {
  const { pockets: held, counters, scores } = shown().position;
  // One kind of stone is put down by a tap on the board, and its stock tells a player nothing.
  const pockets = game.look.men === "stones" && Object.keys(game.kinds).length === 2 ? null : held;
  const wanted = Boolean(pockets) || Object.keys({ ...counters.w, ...scores }).length > 0;
  document.body.classList.toggle("with-pockets", wanted);
  for (const color of Object.keys(COLOR_NAMES)) {
    const pocket = byId(`pocket-${color}`);
    if (!before) pocket.replaceChildren();
    // A button stays while it is empty, so that its neighbours do not move under the pointer.
    for (const [type, count] of Object.entries(pockets?.[color] ?? {})) {
      const id = `${type}-${POCKET}-${color}`;
      const button = byId(id) ?? pocket.appendChild(make("button", { id }, figure(id, "i")));
      Object.assign(button, { disabled: !count, ariaLabel: `${nameOf(id)}, ${count} in hand` });
      button.dataset.count = count;
      button.hidden = isNeverHeld(type, color);
    }
    const entry = ([name, count]) => make("li", {}, `${name} `, make("b", {}, count));
    const score = color in scores ? { [`${COLOR_NAMES[color]}’s score`]: scores[color] } : {};
    const counts = Object.entries({ ...counters[color], ...score });
    byId(`counters-${color}`).replaceChildren(...counts.map(entry));
    byId(`counters-${color}`).ariaLabel = `${COLOR_NAMES[color]}’s counts`;
    pocket.ariaLabel = `${COLOR_NAMES[color]}’s pocket`;
  }
}

/** Where the pockets begin filled, they show only the kinds that they have held. */
function isNeverHeld(type, color) {
  const pocketAt = ({ position }) => position.pockets[color];
  const beganFilled = Object.values(pocketAt(game.plies[0])).some(Boolean);
  return beganFilled && !game.plies.some((ply) => pocketAt(ply)[type]);
}
