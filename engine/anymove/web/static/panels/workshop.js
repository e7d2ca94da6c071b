// The controls that change the rules: variant, conditions, swaps and the Betza field.

import { byId } from "../base/dom.js";
import { act } from "../base/queue.js";
import { letOpponentAnswer, pause } from "../game/autoplay.js";
import { game, on } from "../game/game.js";
import { startGame } from "../game/lifecycle.js";
import { chosenRules, colorsDiffer, showRules, showSlots } from "../game/settings.js";

const BETZA = "betza:";
const TYPING_MS = 120;

let typing = null;

export function connectWorkshop() {
  byId("variant").addEventListener("change", ({ target }) => {
    changeRules(target, { ...chosenRules(), pieces: {} });
  });
  for (const id of ["chess960", "slots", "conditions"]) {
    byId(id).addEventListener("change", ({ target }) => changeRules(target, chosenRules()));
  }
  byId("by-color").addEventListener("change", ({ target }) => {
    showSlots(game.kinds);
    // One menu for both colours gives Black the piece that White has.
    if (colorsDiffer(game.kinds)) changeRules(target, chosenRules());
  });
  byId("betza").addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(tryBetza, TYPING_MS);
  });
  byId("betza-slot").addEventListener("change", showBetza);
  on("open", () => {
    showRules(game);
    if (document.activeElement !== byId("betza")) showBetza();
  });
}

async function changeRules(control, rules) {
  const outcome = await act(control, () => startGame({ rules, control }));
  // If the new rules are refused, the menus go back to those of the game on the board.
  if (outcome !== "done") showRules(game);
  else if (control !== byId("betza")) letOpponentAnswer();
}

function tryBetza() {
  const [slot, text] = [byId("betza-slot").value, byId("betza").value.trim()];
  const rules = chosenRules();
  if (text) rules.pieces[slot] = BETZA + text.replace(BETZA, "");
  else delete rules.pieces[slot];
  pause();
  changeRules(byId("betza"), rules);
}

function showBetza() {
  const name = chosenRules().pieces[byId("betza-slot").value] ?? "";
  byId("betza").value = name.startsWith(BETZA) ? name.slice(BETZA.length) : "";
}
