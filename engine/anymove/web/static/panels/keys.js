// The shortcut keys. Each is declared by the `aria-keyshortcuts` of its button.

import { dismiss } from "../base/notice.js";
import { act } from "../base/queue.js";
import { isMidMove, takeLegBack } from "../game/game.js";
import { select } from "../board/hand.js";

// The keys that a slider keeps for itself. A menu or a text field keeps all of them.
const SLIDER_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"];
const SCROLL_KEYS = ["ArrowUp", "ArrowDown"];

// With nothing in focus, a browser scrolls from the element that was last clicked.
let clicked = null;

export function connectKeys() {
  document.addEventListener("keydown", press);
  // A menu or slider that was set with the pointer gives up the focus, and so all the keys.
  let byPointer = false;
  document.addEventListener("pointerdown", ({ target }) => ([byPointer, clicked] = [true, target]));
  document.addEventListener("keydown", () => (byPointer = false));
  document.addEventListener("change", ({ target }) => {
    if (byPointer && target.matches("select, [type=range]")) target.blur();
  });
}

function press(event) {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  if (target.closest("dialog")) return;
  if (["Escape", "Backspace"].includes(key) && isMidMove() && !keepsKey(target, key)) {
    event.preventDefault();
    act(null, takeLegBack);
    return;
  }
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
  if (field.matches("select, [type=text], #variants-found *")) return true;
  if (field.matches("[type=range]")) return SLIDER_KEYS.includes(key);
  return SCROLL_KEYS.includes(key) && canScroll(field === document.body ? clicked : field);
}

function canScroll(element) {
  const overflows = ({ scrollHeight, clientHeight }) => scrollHeight > clientHeight;
  for (let box = element; box; box = box.parentElement) {
    if (overflows(box) && getComputedStyle(box).overflowY === "auto") return true;
  }
  return overflows(document.scrollingElement);
}
