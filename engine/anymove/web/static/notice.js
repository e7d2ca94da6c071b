// Errors and warnings on the page, and words for a screen reader alone.

import { byId } from "./dom.js";

const notice = byId("notice");

/** `kind` is "error", "warning" or "lost". */
export function notify(kind, text) {
  notice.className = kind;
  // Setting the same text again would have it read out again.
  if (notice.textContent !== text) notice.textContent = text;
}

export function withdraw(kind) {
  if (notice.className === kind) notify("", "");
}

export function announce(text) {
  byId("announcer").textContent = text;
}
