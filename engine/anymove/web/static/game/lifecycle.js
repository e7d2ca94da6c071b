// Starting a new game, and carrying the present one over to plugins that have changed.

import { Refusal, ask } from "../base/api.js";
import { notify, withdraw } from "../base/notice.js";
import { game, openGame, record } from "./game.js";
import { loadCatalog, withoutMissing } from "./settings.js";

/** The seed of this tab, and the index of its next game. */
export const series = { seed: "0", next: 0 };

/** `source` is {fen}, {generator}, or nothing for the usual start. The rest is for `openGame`. */
export async function startGame({ rules = game.rules, source, ...more } = {}) {
  await openGame({ rules, seed: series.seed, index: series.next, ...more }, source);
  series.next += 1;
}

/** Begin again under other rules, from the position that was loaded if they allow it. */
export async function restartGame(rules, control) {
  const { loaded } = game;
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
  const { version } = await ask("version");
  if (version === game.version) return false;
  await loadCatalog();
  withdraw("error", "warning");
  const old = { ...record(), cursor: game.cursor, carriesOn: true };
  const [reason] = await firstAccepted(
    () => openGame(old),
    () => restartGame(withoutMissing(old.rules)),
    () => startGame({ rules: withoutMissing({}) }),
  );
  if (reason) notify("warning", `The plugins have changed, so this is a new game: ${reason}`);
  return true;
}
