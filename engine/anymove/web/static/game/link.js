// A game and one of its positions, written in the fragment of the page's address.

import { game, record } from "./game.js";

export function writeLink() {
  const { rules, seed, index, fen, moves } = record();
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
  };
  const given = Object.entries(fields).filter(([, value]) => value);
  return `${location.origin}/#${new URLSearchParams(given)}`;
}

/** The record in the address, if any. It is taken out, or a reload would lose later moves. */
export function takeLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!["variant", "fen", "moves"].some((name) => fields.has(name))) return null;
  history.replaceState(null, "", location.pathname);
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
  return { rules, seed, index, fen, moves, cursor: number("ply") };
}
