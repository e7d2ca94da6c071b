// Talking to the server, and saying when it does not answer.

import { notify, withdraw } from "./notice.js";

const SLOW_MS = 2_500;
const PATIENCE_MS = 30_000;
const SLOW = "The server is not answering. It may be stopped, or busy with a slow plugin.";
const LOST = "The connection to the server is lost. Is “anymove watch” still running?";

export class LostServer extends Error {}
export class Refusal extends Error {}

/** GET without a body, and POST with one. */
export async function ask(route, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const slow = setTimeout(() => notify("server", SLOW), SLOW_MS);
  let response, reply;
  try {
    response = await fetch(`api/${route}`, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) });
    reply = await response.json();
  } catch {
    notify("server", LOST);
    throw new LostServer();
  } finally {
    clearTimeout(slow);
  }
  withdraw("server");
  if (!response.ok) throw new Refusal(reply.error);
  return reply;
}
