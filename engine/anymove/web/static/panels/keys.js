// The shortcut keys. Each is declared by the `aria-keyshortcuts` of its button.

import { dismiss } from "../base/notice.js";
import { select } from "../board/hand.js";

// The keys that a focused field keeps for itself. A text field keeps all of them.
const MENU_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];
const SLIDER_KEYS = [...MENU_KEYS, "ArrowLeft", "ArrowRight"];

export function connectKeys() {
  document.addEventListener("keydown", press);
  // A menu or slider that was set with the pointer gives up the focus, and so all the keys.
  let byPointer = false;
  document.addEventListener("pointerdown", () => (byPointer = true));
  document.addEventListener("keydown", () => (byPointer = false));
  document.addEventListener("change", ({ target }) => {
    if (byPointer && target.matches("select, [type=range]")) target.blur();
  });
}

function press(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  if (target.closest("dialog")) return;
  if (key === "Escape") {
    target.blur();
    select(null);
    dismiss();
    return;
  }
  if (keepsKey(target, key)) return;
  const isLetter = key.length === 1;
  const button = [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) =>
    each.getAttribute("aria-keyshortcuts").split(" ").includes(isLetter ? key.toUpperCase() : key),
  );
  if (!button) return;
  event.preventDefault();
  if (!(isLetter && event.repeat)) button.click();
}

function keepsKey(field, key) {
  if (field.matches("select")) return MENU_KEYS.includes(key);
  if (field.matches("[type=range]")) return SLIDER_KEYS.includes(key);
  return field.matches("[type=text]");
}
