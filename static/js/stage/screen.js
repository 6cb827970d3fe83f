// Tells the other behaviors when a new #stage is on the wall.

const listeners = [];
let shown = null;

export const stage = () => document.getElementById("stage");

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Call `listener(stage, isFirst)` for every screen; the first is the one that the page came with. */
export function onScreen(listener) {
  listeners.push(listener);
}

export function start() {
  document.addEventListener("htmx:afterSettle", notify);
  // The Back button can bring a page back from memory, with cards that were face up then.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  notify();
}

function notify() {
  if (stage() === shown) return;
  const isFirst = shown === null;
  shown = stage();
  for (const listener of listeners) listener(shown, isFirst);
}
