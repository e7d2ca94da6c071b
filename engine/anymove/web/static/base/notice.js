// Errors and warnings on the page, and words for a screen reader alone.

import { byId } from "./dom.js";

const notice = byId("notice");

// One message for each topic. The newest shows, and when it goes the one before it is back.
const messages = new Map();

/**
 * `topic` is "error" or "warning" for what a person did, or "server", "plugin" or "storage".
 * The message hangs under the row of `control`, or without one at the bottom of the window.
 */
export function notify(topic, text, control = null) {
  if (!text) return withdraw(topic);
  if (!control && messages.get(topic)?.text === text) return;
  messages.delete(topic);
  messages.set(topic, { topic, text, row: control?.closest(".row") });
  show();
}

export function withdraw(...topics) {
  if (topics.filter((topic) => messages.delete(topic)).length) show();
}

/** Hide the message. It stays on record, so that a repeat of the same text is not shown again. */
export function dismiss() {
  const message = newest();
  if (message) message.dismissed = true;
  show();
}

const newest = () => [...messages.values()].findLast(({ dismissed }) => !dismissed);

function show() {
  const { topic = "", text = "", row } = newest() ?? {};
  const parent = row?.checkVisibility() ? row : document.body;
  if (notice.parentElement !== parent) parent.append(notice);
  notice.className = topic;
  notice.textContent = text;
  if (parent === row) notice.scrollIntoView({ block: "nearest" });
}

// A click that ends a selection of the text is not a request to hide it.
notice.addEventListener("click", () => getSelection().isCollapsed && dismiss());

export function announce(text) {
  byId("announcer").textContent = text;
}
