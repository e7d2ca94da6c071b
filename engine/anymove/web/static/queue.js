// One job at a time, so that a reply always meets the game that it was asked about.

import { LostServer, Refusal } from "./api.js";
import { notify, withdraw } from "./notice.js";

let last = Promise.resolve();
let waiting = 0;

export const isBusy = () => waiting > 0;

/** Run a job after those before it. The promise gives "done", "refused" or "lost". */
export function enqueue(job) {
  waiting += 1;
  last = last.then(() => attempt(job));
  return last;
}

async function attempt(job) {
  try {
    await job();
    withdraw("lost");
    return "done";
  } catch (error) {
    const lost = error instanceof LostServer;
    if (!lost && !(error instanceof Refusal)) console.error(error);
    notify(lost ? "lost" : "error", error.message);
    return lost ? "lost" : "refused";
  } finally {
    waiting -= 1;
  }
}
