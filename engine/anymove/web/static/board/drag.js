// Carrying a man with a mouse, a pen or a finger.

// A press that strays less than this is a click.
const SLACK_PX = 4;

/**
 * Follow the pointer of `press` until it lets go. Gives whether it `moved`, the `cellId` under it
 * if there is one, and `release`, which puts the man back in the middle of its own cell.
 */
export function drag(press, man) {
  const listening = new AbortController();
  let moved = false;
  let over = null;

  function hover(cell) {
    over?.classList.remove("over");
    over = cell;
    over?.classList.add("over");
  }

  function centerOn(x, y) {
    const { left, top, width, height } = man.parentElement.getBoundingClientRect();
    man.style.translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
  }

  function follow({ clientX: x, clientY: y }) {
    moved ||= Math.hypot(x - press.clientX, y - press.clientY) > SLACK_PX;
    // The man may have been captured meanwhile.
    if (!moved || !man.isConnected) return;
    man.classList.add("held");
    centerOn(x, y);
    hover(document.elementsFromPoint(x, y).find((element) => element.matches(".cell")));
  }

  function release() {
    man.classList.remove("held");
    man.style.translate = "";
  }

  return new Promise((resolve) => {
    const finish = (cell) => {
      listening.abort();
      hover(null);
      const cellId = man.isConnected ? cell?.id : undefined;
      if (cellId) {
        const { left, top, width, height } = cell.getBoundingClientRect();
        centerOn(left + width / 2, top + height / 2);
      }
      resolve({ cellId, moved, release });
    };
    const handlers = {
      pointermove: follow,
      pointerup: (event) => {
        follow(event);
        finish(over);
      },
      pointercancel: () => finish(null),
    };
    for (const [type, handle] of Object.entries(handlers)) {
      const own = (event) => event.pointerId === press.pointerId && handle(event);
      addEventListener(type, own, { signal: listening.signal });
    }
    // The other mouse button calls a drag off.
    addEventListener("contextmenu", (event) => {
      event.preventDefault();
      if (event.pointerType !== "touch") finish(null);
    }, { signal: listening.signal });
  });
}
