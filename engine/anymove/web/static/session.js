// The first game of a page: from a link, from before a reload, or as the command line asked.

import { ask } from "./base/api.js";
import { notify } from "./base/notice.js";
import { act, enqueue } from "./base/queue.js";
import { parse, withStorage } from "./game/archive.js";
import { isPaused, pause, resume } from "./game/autoplay.js";
import { game, record } from "./game/game.js";
import { carryOn, firstAccepted, followPlugins, series, startGame } from "./game/lifecycle.js";
import { openLink, takeLink } from "./game/link.js";
import {
  catalog, loadCatalog, restoreFields, saveFields, versionOf, withoutMissing,
} from "./game/settings.js";
import { flipped, setFlipped } from "./board/board.js";

const KEY = "anymove-tab";
const POLL_MS = 1_000;

export async function openSession() {
  addEventListener("pagehide", saveSession);
  // A phone may discard a hidden tab without a `pagehide`.
  document.addEventListener("visibilitychange", saveSession);
  addEventListener("hashchange", () => game && followLink(takeLink()));
  // Whoever comes back from an editor should not have to wait.
  addEventListener("focus", () => game && poll());
  const linked = takeLink();
  while ((await enqueue(() => openFirstGame(linked))) === "lost") await sleep();
  while (game) {
    await sleep();
    if (!document.hidden) await poll();
  }
}

const sleep = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

async function openFirstGame(linked) {
  await loadCatalog();
  const { selected, warnings, seed } = catalog;
  // A reload or Back goes on where the tab was. A new visit starts afresh, as a new tab does.
  const isVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";
  const kept = withStorage(() => parse(sessionStorage.getItem(KEY)));
  // After a reload that found no server, the browser calls the next one a visit.
  const saved = isVisit && kept?.version === catalog.version ? null : kept;
  // A server that was started with other options is asking for another game.
  const resumed = JSON.stringify(saved?.selected) === JSON.stringify(selected) ? saved : null;
  Object.assign(series, resumed?.series ?? { seed });
  restoreFields(resumed?.fields ?? {});
  const { variant, chess960, pieces, conditions, fen } = selected;
  const refusals = await firstAccepted(
    ...(linked ? [() => openLink(linked)] : []),
    ...(resumed ? [() => carryOn(resumed.game)] : []),
    () => startGame({ rules: { variant, chess960, pieces, conditions }, source: { fen } }),
    () => startGame({ rules: withoutMissing(selected) }),
    () => startGame({ rules: withoutMissing({}) }),
  );
  if (resumed && !linked) setFlipped(resumed.flipped);
  if (linked || (resumed?.paused ?? selected.fen)) pause();
  else resume();
  const reasons = refusals.map((reason) => `A game could not be opened: ${reason}`);
  notify("error", [...new Set(reasons), ...warnings].join("\n"));
}

function saveSession() {
  if (!game) return;
  const state = {
    selected: catalog.selected,
    version: catalog.version,
    series,
    fields: saveFields(),
    game: { ...record(), cursor: game.cursor },
    paused: isPaused(),
    flipped,
  };
  withStorage(() => sessionStorage.setItem(KEY, JSON.stringify(state)));
}

function followLink(linked) {
  if (!linked) return;
  pause();
  act(null, () => openLink(linked));
}

/** Asked outside the queue, so that it neither waits for a move nor makes a tick skip one. */
async function poll() {
  const reply = await ask("version").catch(() => null);
  if (reply && versionOf(reply) !== game.version) await enqueue(followPlugins);
}
