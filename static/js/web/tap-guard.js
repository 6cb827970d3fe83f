// A new screen ignores input for a moment, so that a double click or tap cannot land on its buttons.

const QUIET_MS = 400;
let shownAt = -Infinity;

export const isGuarded = () => performance.now() - shownAt < QUIET_MS;

/** Begin the quiet moment, for a screen that was shown at this time. */
export function startGuard(since = performance.now()) {
  shownAt = since;
}

/** Give `screen` the attribute data-listening as soon as it takes input. */
export function markListening(screen) {
  const mark = () => screen.toggleAttribute("data-listening", true);
  if (isGuarded()) setTimeout(mark, shownAt + QUIET_MS + 2 - performance.now());
  else mark();
}

/** Press a button on purpose, past the guard. */
export function force(button) {
  const since = shownAt;
  shownAt = -Infinity;
  button.click();
  shownAt = since;
}

/** Drop the clicks of the quiet moment that are inside the first selector and not the second. */
export function guardClicks(inside, except) {
  const drop = (event) => {
    if (!isGuarded() || !event.target.closest(inside) || event.target.closest(except)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", drop, { capture: true });
}
