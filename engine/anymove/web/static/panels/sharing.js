// Taking a game elsewhere.

import { ask } from "../base/api.js";
import { make } from "../base/dom.js";
import { announce, notify } from "../base/notice.js";
import { fieldsOf } from "../game/game.js";
import { chosenPicker } from "../game/settings.js";

const CONFIRM_MS = 1_200;
const DOWNLOAD_MS = 60_000;
const confirmations = new Map();

export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    notify("warning", `The browser refused the clipboard. Copy this by hand:\n${text}`, button);
    return;
  }
  announce("Copied");
  button.classList.add("copied");
  clearTimeout(confirmations.get(button)); // An earlier copy must not end this one's.
  confirmations.set(button, setTimeout(() => button.classList.remove("copied"), CONFIRM_MS));
}

export async function downloadPgn(record) {
  const { people, pickers, seed, index } = record;
  const [white, black] = ["w", "b"].map((color) => (people.includes(color) ? "Human" : null));
  const picker = pickers.join(" ") || chosenPicker();
  const { pgn } = await ask("pgn", { ...fieldsOf(record), white, black, picker });
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  make("a", { href, download: `anymove-${seed}-${index + 1}.pgn` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
