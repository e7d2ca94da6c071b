// Errors and warnings on the page, and words for a screen reader alone.

import { byId } from "./dom.js";

const notice = byId("notice");
// As in page.css. There a message takes room of its own, since it would always cover something.
const narrow = matchMedia("(max-width: 46rem)");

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

/** Show a message again, if it still holds but was dismissed or overlaid. */
export function remind(topic) {
  const message = messages.get(topic);
  if (!message || message === newest()) return;
  messages.delete(topic);
  notify(topic, message.text);
}

const newest = () => [...messages.values()].findLast(({ dismissed }) => !dismissed);

function show() {
  const { topic = "", text = "", row } = newest() ?? {};
  const parent = placeFor(row);
  if (notice.parentElement !== parent) parent.append(notice);
  notice.className = topic;
  notice.textContent = text;
  if (text && parent !== document.body) notice.scrollIntoView({ block: "nearest" });
}

function placeFor(row) {
  if (!narrow.matches) return row?.checkVisibility() ? row : document.body;
  // Under the header it would push the board from under the finger.
  return row?.checkVisibility() && !row.matches("header") ? row : byId("pause").closest(".row");
}

// A click that ends a selection of the text is not a request to hide it.
notice.addEventListener("click", () => getSelection().isCollapsed && dismiss());

export function announce(text) {
  byId("announcer").textContent = text;
}
