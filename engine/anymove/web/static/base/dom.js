// Finding and making elements.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Setting the same text again would drop a selection in it, and have it read out again. */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);
