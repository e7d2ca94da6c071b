// The list of moves.

import { byId, make } from "./dom.js";

const SLACK_PX = 30;

const list = byId("moves");
let height = 0;

export function clearMoves() {
  list.replaceChildren();
}

export function listMove({ san }, { number, turn }) {
  const following = isAtEnd();
  if (list.lastChild?.value !== number) list.append(make("li", { value: number }));
  list.lastChild.appendChild(make("span", {}, san)).dataset.color = turn;
  if (following) list.scrollTop = list.scrollHeight;
}

// The list follows new moves only while it is scrolled to its end.
const isAtEnd = () => list.scrollHeight - list.scrollTop - height < SLACK_PX;

new ResizeObserver(() => {
  if (isAtEnd()) list.scrollTop = list.scrollHeight;
  height = list.clientHeight;
}).observe(list);
