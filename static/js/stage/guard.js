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

onScreen((screen) => {
  shownAt = performance.now();
  setTimeout(() => screen.toggleAttribute("data-listening"), QUIET_MS + 1);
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
