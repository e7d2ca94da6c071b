// Starting a new game, and carrying the present one over to plugins that have changed.

import { Refusal, ask } from "../base/api.js";
import { notify, withdraw } from "../base/notice.js";
import { game, openGame, record } from "./game.js";
import { loadCatalog, versionOf, withoutMissing } from "./settings.js";

const WAY_BACK = "\nThe old one is in Recent games, and opens again if you undo the edit.";

/** The seed of this tab, and the index of its next game. */
export const series = { seed: "0", next: 0 };

// The game that an edit has ended, and `by` the id of the one in its place.
let ousted = null;

/** `source` is {fen}, {generator}, or nothing for the usual start. The rest is for `openGame`. */
export async function startGame({ rules = game.rules, source, ...more } = {}) {
  await openGame({ rules, seed: series.seed, index: series.next, ...more }, source);
  series.next += 1;
}

/** Begin again under other rules, from the position that was loaded if they allow it. */
export async function restartGame(rules, control, loaded = game.loaded) {
  const from = (fen) => () => startGame({ rules, control, fen, loaded, carriesOn: true });
  const [reason] = await firstAccepted(...(loaded ? [from(loaded)] : []), from(null));
  if (reason) notify("warning", `The loaded position is set aside for now: ${reason}`, control);
}

/** Open the first of some games that the server accepts. Gives the refusals of those before it. */
export async function firstAccepted(...attempts) {
  const refusals = [];
  for (const attempt of attempts) {
    try {
      await attempt();
      return refusals;
    } catch (error) {
      if (!(error instanceof Refusal) || attempt === attempts.at(-1)) throw error;
      refusals.push(error.message);
    }
  }
}

/** Catch up with a saved plugin or a restarted server. Gives whether there was one. */
export async function followPlugins() {
  if (versionOf(await ask("version")) === game.version) return false;
  await loadCatalog();
  withdraw("error", "warning", "plugin");
  const present = { ...record(), cursor: game.cursor, carriesOn: true };
  const lost = ousted?.by === game.id && !game.people.length ? ousted : present;
  await carryOn(present);
  // After a save that fails, an older version would answer, as if the edit had been undone.
  if (lost !== present && !(await ask("version")).error) {
    await firstAccepted(() => openGame(lost), () => null);
  }
  ousted = lost.id !== game.id && lost.moves.length ? { ...lost, by: game.id } : null;
  return true;
}

/** Open a record under the plugins as they are now, or else begin again with what is left of it. */
export async function carryOn(old) {
  const wasLoaded = old.loaded === old.fen;
  const [reason] = await firstAccepted(
    () => openGame(old),
    () => restartGame(old.rules, null, old.loaded),
    () => restartGame(withoutMissing(old.rules), null, old.loaded),
    () => startGame({ rules: withoutMissing({}) }),
  );
  const hasNewStart = !wasLoaded && (old.declared ?? game.declared) !== game.declared;
  if (reason) {
    const isAsExpected = hasNewStart && !old.moves.length && game.rules.variant === old.rules.variant;
    const text = `The rules have changed, so this is a new game: ${reason}`;
    if (!isAsExpected) notify("warning", text + (old.moves.length ? WAY_BACK : ""));
  } else if (hasNewStart && old.moves.length) {
    notify("warning", "The start position has changed. New game will show it.");
  } else if (hasNewStart) {
    await openGame({ ...old, fen: null });
  }
}
