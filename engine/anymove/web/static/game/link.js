// A game and one of its positions, written in the fragment of the page's address.

import { byId } from "../base/dom.js";
import { keepGame, storedId } from "./archive.js";
import { game, openGame, record } from "./game.js";
import { chosenPicker, restoreFields } from "./settings.js";

export function writeLink() {
  const { rules, seed, index, fen, moves, people, pickers } = record();
  const fields = {
    variant: rules.variant,
    chess960: rules.chess960 ? "1" : "",
    pieces: Object.entries(rules.pieces).map((pair) => pair.join("=")).join(" "),
    conditions: rules.conditions.join(" "),
    seed,
    index: String(index),
    fen,
    moves: moves.join(" "),
    ply: String(game.cursor),
    people: people.join(" "),
    pickers: pickers.join(" "),
    picker: chosenPicker(),
    side: byId("side").value,
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  return `${location.origin}/#${new URLSearchParams(given)}`;
}

/** The record in the address, if any. It is taken out, or a reload would lose later moves. */
export function takeLink() {
  const linked = readLink(location.href);
  if (linked) history.replaceState(null, "", location.pathname);
  return linked;
}

/** The record in some text, with the `menus` that go with it, or null if it is no link of ours. */
export function readLink(text) {
  const fields = new URLSearchParams(text.match(/#(\S*[^\s>"”'`)])/)?.[1]);
  if (!["variant", "fen", "moves"].some((name) => fields.has(name))) return null;
  const words = (name) => fields.get(name)?.match(/\S+/g) ?? [];
  const number = (name) => (/^\d+$/.test(fields.get(name)) ? Number(fields.get(name)) : undefined);
  const rules = {
    variant: fields.get("variant") ?? "chess",
    chess960: fields.get("chess960") === "1",
    pieces: Object.fromEntries(words("pieces").map((pair) => [...pair.split("="), ""])),
    conditions: words("conditions"),
  };
  const [seed, index] = [fields.get("seed") ?? "0", number("index") ?? 0];
  const [fen, moves] = [fields.get("fen"), words("moves")];
  const [people, pickers] = [words("people"), words("pickers")];
  const menus = { picker: fields.get("picker"), side: fields.get("side") ?? "" };
  return { rules, seed, index, fen, moves, people, pickers, menus, cursor: number("ply") };
}

/** A game that is already among the recent ones is not added again. */
export async function openLink(linked) {
  await openGame({ ...linked, id: storedId(linked) });
  keepGame();
  restoreFields(linked.menus);
}
