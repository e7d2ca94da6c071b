// The choice of variant, pieces, picker and side, among those that the server has loaded.

import { ask } from "./api.js";
import { byId, make } from "./dom.js";

let catalog = null;

/** What the server offers. The first call fills in the menus. */
export async function loadCatalog() {
  if (!catalog) {
    catalog = await ask("catalog");
    fill(byId("picker"), catalog.pickers, catalog.selected.picker);
    fill(byId("generator"), catalog.generators, catalog.selected.generator);
    fill(byId("variant"), Object.keys(catalog.variants), catalog.selected.variant);
    showRules(catalog.selected);
  }
  return catalog;
}

export function chosenRules() {
  const variant = byId("variant").value;
  const swaps = [...byId("slots").querySelectorAll("select")]
    .filter(({ name, value }) => value !== catalog.variants[variant][name])
    .map(({ name, value }) => [name, value]);
  return { variant, chess960: byId("chess960").checked, pieces: Object.fromEntries(swaps) };
}

export function showRules({ variant, chess960, pieces }) {
  byId("variant").value = variant;
  byId("chess960").checked = chess960;
  showSlots(pieces);
}

/** A menu for each slot of the chosen variant, which holds its own piece unless it is swapped. */
export function showSlots(swaps = {}) {
  const focused = document.activeElement.id;
  const menus = Object.entries(catalog.variants[byId("variant").value]).map(([slot, own]) => {
    const menu = make("select", { id: `slot-${slot}`, name: slot });
    fill(menu, new Set([own, ...catalog.pieces]), swaps[slot] ?? own);
    return make("label", {}, slot, menu);
  });
  byId("slots").replaceChildren(...menus);
  if (focused.startsWith("slot-")) byId(focused)?.focus();
}

export const chosenPicker = () => byId("picker").value;
export const chosenGenerator = () => byId("generator").value;
export const personPlays = (color) => byId("side").value.includes(color);
export const personTakesPart = () => byId("side").value !== "";

function fill(menu, names, chosen) {
  const options = [...names].sort().map((name) => new Option(name, name, false, name === chosen));
  menu.replaceChildren(...options);
}
