// The menu of variants, in families, and the search through it.

import { byId, make } from "../base/dom.js";
import { announce } from "../base/notice.js";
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
  if (listed === catalog) return;
  listed = catalog;
  const groups = Object.entries(catalog.families).map(([label, variants]) =>
    make("optgroup", { label }, ...variants.map(({ name }) => new Option(name, name))),
  );
  menu.replaceChildren(...groups);
}

/** So that "King of the Hill" finds kingofthehill. */
const squeeze = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** Those with the text as a name, then in a name, then with each word of it anywhere. */
function matches(text) {
  const [wanted, words] = [squeeze(text), text.split(/\s+/).map(squeeze)];
  const variants = Object.entries(catalog.families).flatMap(([family, members]) =>
    members.map((variant) => ({ ...variant, family })),
  );
  const names = ({ name, aliases }) => [name, ...aliases].map(squeeze);
  const told = (variant) => [...names(variant), variant.family, variant.description].join(" ");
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

function entry({ name, family, description }) {
  const words = [make("b", {}, name), ` · ${family}`, make("small", {}, description)];
  return make("button", { value: name, onclick: () => choose(name) }, ...words);
}

function choose(name) {
  search.value = "";
  showMatches();
  menu.value = name;
  menu.focus();
  menu.dispatchEvent(new Event("change"));
}

function walk(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || found.hidden) return;
  event.preventDefault();
  const stops = [search, ...found.children];
  stops[stops.indexOf(event.target) + step]?.focus();
}
