// The controls that change the rules: variant, conditions, swaps and the Betza field.

import { byId } from "../base/dom.js";
import { act } from "../base/queue.js";
import { letOpponentAnswer, pause } from "../game/autoplay.js";
import { game, on } from "../game/game.js";
import { restartGame, startGame } from "../game/lifecycle.js";
import { BETZA, chosenSwaps, colorsDiffer, showRules, showSlots } from "../game/settings.js";

const TYPING_MS = 120;

let typing = null;
// The changes that the server has yet to answer. Meanwhile the controls are ahead of the game.
let pending = 0;
// For each slot that has a typed piece, the swap that comes back when the field is emptied.
const displaced = new Map();

export function connectWorkshop() {
  byId("variant").addEventListener("change", ({ target }) => {
    const variant = target.value;
    displaced.clear();
    changeRules(target, (rules) => ({ ...rules, variant, pieces: {} }), startAfresh);
  });
  byId("chess960").addEventListener("change", ({ target }) => {
    const chess960 = target.checked;
    changeRules(target, (rules) => ({ ...rules, chess960 }), startAfresh);
  });
  byId("conditions").addEventListener("change", ({ target }) => {
    const { name, checked } = target;
    const others = ({ conditions }) => conditions.filter((other) => other !== name);
    const added = checked ? [name] : [];
    changeRules(target, (rules) => ({ ...rules, conditions: [...others(rules), ...added] }));
  });
  byId("slots").addEventListener("change", ({ target }) => {
    displaced.delete(target.name);
    changeSwaps(target, chosenSwaps());
    if (target.name === byId("betza-slot").value) aimBetzaAtFreeSlot();
  });
  byId("by-color").addEventListener("change", ({ target }) => {
    showSlots(game.kinds);
    // One menu for both colours gives Black the piece that White has.
    if (colorsDiffer(game.kinds)) changeSwaps(target, chosenSwaps());
  });
  byId("betza").addEventListener("input", ({ target }) => {
    const [slot, text] = [byId("betza-slot").value, target.value.trim()];
    clearTimeout(typing);
    typing = setTimeout(() => tryBetza(slot, text), TYPING_MS);
  });
  byId("betza-slot").addEventListener("change", showBetza);
  on("open", () => pending || showControls());
}

const startAfresh = (rules, control) => startGame({ rules, control });

/** `change` is given the rules as they are when its turn comes, so that none undoes another. */
async function changeRules(control, change, start = restartGame) {
  pending += 1;
  const outcome = await act(control, () => start(change(game.rules), control));
  pending -= 1;
  // If the new rules were refused, this puts the menus back.
  if (!pending) showControls();
  if (outcome === "done" && control !== byId("betza")) letOpponentAnswer();
}

function changeSwaps(control, pieces) {
  changeRules(control, (rules) => ({ ...rules, pieces }));
}

function showControls() {
  showRules(game);
  if (document.activeElement !== byId("betza")) showBetza();
}

function tryBetza(slot, text) {
  const { [slot]: present, ...others } = chosenSwaps();
  if (!present?.startsWith(BETZA)) displaced.set(slot, present);
  const name = text ? BETZA + text.replace(BETZA, "") : displaced.get(slot);
  pause();
  changeSwaps(byId("betza"), name ? { ...others, [slot]: name } : others);
}

/** So that typing a piece does not undo the swap that was just chosen. */
function aimBetzaAtFreeSlot() {
  const [menu, swaps] = [byId("betza-slot"), chosenSwaps()];
  if (!(menu.value in swaps)) return;
  const slots = [...menu.options].map(({ value }) => value);
  const inTurn = [...slots.slice(menu.selectedIndex), ...slots];
  menu.value = inTurn.find((slot) => !(slot in swaps)) ?? menu.value;
}

function showBetza() {
  const name = chosenSwaps()[byId("betza-slot").value] ?? "";
  byId("betza").value = name.startsWith(BETZA) ? name.slice(BETZA.length) : "";
}
