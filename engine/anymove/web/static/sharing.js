// Taking the game elsewhere.

import { ask } from "./api.js";
import { byId, make } from "./dom.js";
import { game, record } from "./game.js";
import { announce, notify } from "./notice.js";
import { personPlays } from "./settings.js";

const CONFIRM_MS = 1_200;
const DOWNLOAD_MS = 60_000;

export async function copyFen() {
  if (!game) return;
  const { fen } = game.position;
  try {
    await navigator.clipboard.writeText(fen);
  } catch {
    notify("warning", `The browser keeps its clipboard shut. The FEN is\n${fen}`);
    return;
  }
  announce("FEN copied");
  byId("copy-fen").textContent = "Copied";
  setTimeout(() => (byId("copy-fen").textContent = "Copy FEN"), CONFIRM_MS);
}

export async function downloadPgn() {
  if (!game) return;
  const [white, black] = ["w", "b"].map((color) => (personPlays(color) ? "Human" : null));
  const { pgn } = await ask("pgn", { ...record(), white, black });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  make("a", { href, download: `anymove-${game.seed}-${game.index + 1}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
