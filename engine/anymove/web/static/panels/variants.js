// The menu of variants, in families, and the search through it.

import { byId, make } from "../base/dom.js";
import { announce } from "../base/notice.js";
import { game } from "../game/game.js";
import { catalog } from "../game/settings.js";

const [menu, search, found] = ["variant", "variant-search", "variants-found"].map(byId);
let listed = null;

export function connectVariants() {
  search.addEventListener("input", showMatches);
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter") found.querySelector("button")?.click();
  });
  for (const element of [search, found]) element.addEventListener("keydown", walk);
}

export function drawVariants() {
  const { variant } = game.rules;
  // An edit may have taken the game's own variant out of the catalog.
  const isListed = Object.values(catalog.families).flat().some(({ name }) => name === variant);
  if (listed === catalog && isListed) return;
  listed = isListed ? catalog : null;
  const groups = Object.entries(catalog.families).map(([label, variants]) => {
    const options = variants.map((each) => new Option(labelOf(each), each.name));
    return make("optgroup", { label }, ...options.sort((a, b) => a.text.localeCompare(b.text)));
  });
  menu.replaceChildren(...(isListed ? [] : [new Option(variant, variant)]), ...groups);
}

const labelOf = ({ titles: [title, ...more] }) => (more[0] ? `${title} (${more.join(", ")})` : title);

/** So that "King of the Hill" finds kingofthehill. */
const squeeze = (text) => text.toLowerCase().normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "");

/** Those with the text as a name, then in a name, then with each word of it anywhere. */
function matches(text) {
  const [wanted, words] = [squeeze(text), text.split(/\s+/).map(squeeze)];
  const variants = Object.entries(catalog.families).flatMap(([family, members]) =>
    members.map((variant) => ({ ...variant, family })),
  );
  const names = ({ name, titles, aliases }) => [name, ...titles, ...aliases].map(squeeze);
  const told = (each) => [...names(each), ...each.men, each.family, each.keywords].join(" ");
  const tests = [
    (variant) => names(variant).includes(wanted),
    (variant) => names(variant).some((name) => name.includes(wanted)),
    (variant) => words.every((word) => told(variant).toLowerCase().includes(word)),
  ];
  return wanted ? [...new Set(tests.flatMap((test) => variants.filter(test)))] : [];
}

function showMatches() {
  const variants = catalog ? matches(search.value) : [];
  found.replaceChildren(...variants.map(entry));
  found.hidden = !search.value.trim();
  found.scrollTop = 0;
  if (!found.hidden) announce(`Variants found: ${variants.length}`);
}

function entry(variant) {
  const { name, family, problem = "" } = variant;
  const words = [make("b", {}, labelOf(variant)), ` · ${family}`, make("small", {}, problem)];
  return make("button", { value: name, onclick: () => choose(name) }, ...words);
}

function choose(name) {
  // A menu or a field that had the focus would take the keys that are meant for the game.
  document.activeElement.blur();
  search.value = "";
  showMatches();
  menu.value = name;
  menu.dispatchEvent(new Event("change"));
}

function walk(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || found.hidden) return;
  event.preventDefault();
  const stops = [search, ...found.children];
  stops[stops.indexOf(event.target) + step]?.focus();
}
