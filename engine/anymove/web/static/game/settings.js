// The menus: rules, picker, generator and side, among those that the server has loaded.

import { ask } from "../base/api.js";
import { byId, capitalize, make } from "../base/dom.js";
import { withdraw } from "../base/notice.js";

export const BETZA = "betza:";
const KEPT_FIELDS = ["side", "speed", "picker", "generator"];

/** What the server offers. */
export let catalog = null;

export async function loadCatalog() {
  catalog = await ask("catalog");
  for (const id of ["picker", "generator"]) {
    const [menu, names] = [byId(id), catalog[`${id}s`]];
    fill(menu, names, names.includes(menu.value) ? menu.value : catalog.selected[id]);
  }
  const box = (name) => make("input", { type: "checkbox", id: `condition-${name}`, name });
  const tick = ([name, title]) => make("label", { title }, box(name), name);
  byId("conditions").replaceChildren(...Object.entries(catalog.conditions).sort().map(tick));
}

/** Of the catalog, or of what a poll gives. It changes with each save, even one that fails. */
export const versionOf = ({ version, saves }) => `${version} ${saves}`;

export function titleOf(variant) {
  const listed = Object.values(catalog.families).flat();
  return listed.find(({ name }) => name === variant)?.titles[0] ?? variant;
}

export const chosenPicker = () => byId("picker").value;
export const chosenGenerator = () => byId("generator").value;
export const personPlays = (color) => byId("side").value.includes(color);
export const personTakesPart = () => byId("side").value !== "";

export const setSide = (side) => restoreFields({ side });
export const saveFields = () => Object.fromEntries(KEPT_FIELDS.map((id) => [id, byId(id).value]));

/** Set fields by id, and tell the page as a person's input would. */
export function restoreFields(values) {
  for (const [id, value] of Object.entries(values)) {
    const field = byId(id);
    if (field.options && ![...field.options].some((option) => option.value === value)) continue;
    field.value = value;
    field.dispatchEvent(new Event("input"));
  }
}

/** The swaps that the menus show. */
export function chosenSwaps() {
  const menus = [...byId("slots").querySelectorAll("select")];
  const swapped = menus.filter(({ value, dataset }) => value !== dataset.own);
  return Object.fromEntries(swapped.map(({ name, value }) => [name, value]));
}

/** The same rules, less whatever the server no longer offers. */
export function withoutMissing({ variant, chess960 = false, pieces = {}, conditions = [] }) {
  const offered = ([, name]) => catalog.pieces.includes(name) || name.startsWith(BETZA);
  return {
    variant: Object.hasOwn(catalog.variants, variant) ? variant : "chess",
    chess960,
    pieces: Object.fromEntries(Object.entries(pieces).filter(offered)),
    conditions: conditions.filter((name) => name in catalog.conditions),
  };
}

/** Make the menus describe a game. */
export function showRules({ rules, kinds }) {
  byId("variant").value = rules.variant;
  byId("chess960").checked = rules.chess960;
  for (const box of byId("conditions").querySelectorAll("input")) {
    box.checked = rules.conditions.includes(box.name);
  }
  byId("by-color").checked ||= colorsDiffer(kinds);
  showSlots(kinds);
}

export function colorsDiffer(kinds) {
  return Object.entries(kinds).some(([symbol, { generator, own }]) => {
    const black = kinds[symbol.toLowerCase()];
    return generator !== black.generator || own !== black.own;
  });
}

/** A menu for each slot, or for each colour's, which holds the generator that is in use. */
export function showSlots(kinds) {
  const slots = new Map();
  for (const [symbol, kind] of Object.entries(kinds)) {
    const color = symbol === symbol.toLowerCase() ? "black" : "white";
    const key = byId("by-color").checked ? `${color}.${kind.slot}` : kind.slot;
    if (!slots.has(key)) slots.set(key, kind);
  }
  const keys = [...slots.keys()];
  const labelOf = (key) =>
    capitalize([...key.split(".").slice(0, -1), slots.get(key).own_name].join(" "));
  const menus = byId("slots").getElementsByTagName("select");
  // Menus that are still wanted stay, since one of them may be open or have the focus.
  if (String([...menus].map(({ name }) => name)) !== String(keys)) {
    withdraw("error", "warning"); // One of them may hang from a menu that is about to go.
    byId("slots").replaceChildren(...keys.map(slotMenu));
    const target = byId("betza-slot");
    const wanted = [target.value, "knight", "white.knight", keys.at(-1)];
    target.replaceChildren(...keys.map((key) => new Option("", key)));
    target.value = wanted.find((key) => slots.has(key));
  }
  for (const option of byId("betza-slot").options) option.text = labelOf(option.value);
  for (const menu of menus) {
    menu.previousSibling.data = labelOf(menu.name);
    const { own, generator } = slots.get(menu.name);
    menu.dataset.own = own;
    fill(menu, [own, generator, ...catalog.pieces], generator);
  }
}

function slotMenu(name) {
  const menu = make("select", { id: `slot-${name.replace(".", "-")}`, name });
  const label = make("label", { className: "field" }, name, menu);
  return make("div", { className: "row" }, label);
}

function fill(menu, names, chosen) {
  const sorted = [...new Set(names)].sort();
  if (String(sorted) !== String([...menu.options].map(({ value }) => value))) {
    menu.replaceChildren(...sorted.map((name) => new Option(name, name)));
  }
  menu.value = chosen;
}
