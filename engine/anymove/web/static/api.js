// Talking to the server.

const PATIENCE_MS = 30_000;

export class LostServer extends Error {}
export class Refusal extends Error {}

/** GET without a body, and POST with one. */
export async function ask(route, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, reply;
  try {
    response = await fetch(`api/${route}`, { ...post, signal: AbortSignal.timeout(PATIENCE_MS) });
    reply = await response.json();
  } catch {
    throw new LostServer("The connection to the server is lost. Is “anymove watch” still running?");
  }
  if (!response.ok) throw new Refusal(reply.error);
  return reply;
}
