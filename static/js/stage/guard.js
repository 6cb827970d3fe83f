// A new screen ignores input for a moment, so that a double click cannot land on its buttons.

import { onScreen, stage } from "./screen.js";

const QUIET_MS = 400;
let shownAt = 0;

export const isGuarded = () => performance.now() - shownAt < QUIET_MS;

/** Press a button on purpose, past the guard. */
export function force(button) {
  const since = shownAt;
  shownAt = -Infinity;
  button.click();
  shownAt = since;
}

onScreen((screen, isFirst) => {
  // The page's own screen has been there since before this script was loaded.
  const [load] = isFirst ? performance.getEntriesByType("navigation") : [];
  shownAt = load?.responseEnd || performance.now();
  setTimeout(() => screen.toggleAttribute("data-listening"), shownAt + QUIET_MS + 2 - performance.now());
});

addEventListener(
  "click",
  (event) => {
    if (isGuarded() && stage().contains(event.target) && !event.target.closest("#pause")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);
