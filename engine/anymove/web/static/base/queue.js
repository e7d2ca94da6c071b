// One job at a time, so that a reply always meets the game that it was asked about.

import { LostServer, Refusal } from "./api.js";
import { notify, remind, withdraw } from "./notice.js";

let last = Promise.resolve();
let waiting = 0;

export const isBusy = () => waiting > 0;

function count(change) {
  waiting += change;
  document.body.toggleAttribute("data-busy", isBusy());
}

/**
 * Run a job after those before it. The promise gives "done", "refused" or "lost".
 * A refusal is shown by `control`.
 */
export function enqueue(job, control) {
  count(1);
  last = last.then(() => attempt(job, control));
  return last;
}

/** `enqueue` for what a person asks for, which replaces any message about their last request. */
export function act(control, job) {
  remind("server");
  return enqueue(() => {
    withdraw("error", "warning");
    return job();
  }, control);
}

async function attempt(job, control) {
  try {
    await job();
    return "done";
  } catch (error) {
    if (error instanceof LostServer) return "lost";
    if (!(error instanceof Refusal)) console.error(error);
    notify("error", error.message, control);
    return "refused";
  } finally {
    count(-1);
  }
}
