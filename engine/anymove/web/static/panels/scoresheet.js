// The list of moves, and the buttons that step through it.

import { byId, make } from "../base/dom.js";
import { game, goTo, isLookingBack } from "../game/game.js";

const list = byId("moves");
// The plies in the list, with their elements.
const listed = [];

export function drawMoves() {
  const plies = game.plies.slice(1);
  while (listed.length && listed.at(-1).ply !== plies[listed.length - 1]) {
    const { element } = listed.pop();
    (element.previousSibling ? element : element.parentElement).remove();
  }
  for (const ply of plies.slice(listed.length)) listed.push({ ply, element: add(ply) });
  list.querySelector(".current")?.classList.remove("current");
  listed[game.cursor - 1]?.element.classList.add("current");
  revealCurrent();
  for (const id of ["first", "back"]) byId(id).ariaDisabled = String(game.cursor === 0);
  for (const id of ["forward", "last"]) byId(id).ariaDisabled = String(!isLookingBack());
}

function add({ move }) {
  const cursor = listed.length + 1;
  const { number, turn } = game.plies[cursor - 1].position;
  if (list.lastChild?.value !== number) list.append(make("li", { value: number }));
  const element = make("span", { onclick: () => goTo(cursor) }, move.label ?? move.san);
  element.dataset.color = turn;
  return list.lastChild.appendChild(element);
}

/** `scrollIntoView` would scroll the page as well. */
function revealCurrent() {
  const { offsetTop = 0, offsetHeight = 0 } = list.querySelector(".current") ?? {};
  // Under the mouse a running game leaves the list alone, so that a move can be aimed at.
  if (list.matches(":hover") && matchMedia("(hover: hover)").matches && !isLookingBack()) return;
  const least = offsetTop + offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), offsetTop);
}

new ResizeObserver(revealCurrent).observe(list);
