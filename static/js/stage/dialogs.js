// Opens dialogs, and returns focus when they close.

import { restFocus } from "./announce.js";
import { onScreen, stage } from "./screen.js";

let waitsForPause = null;

function open(dialog) {
  // These hide the row and the question, so no timer may run behind them.
  if (["help", "join", "no-voice"].includes(dialog.id) && stage().querySelector("[data-form]:not([data-form=done], [hidden])")) {
    document.getElementById("pause")?.click();
    waitsForPause = dialog.id;
  }
  dialog.showModal();
  // The browser picks the first control, which Space would then press.
  if (document.activeElement.matches("[tabindex='-1']")) restFocus();
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) open(document.getElementById(opener.dataset.opens));
});

// A form that the server sent back reopens, with its message at the field. So does the join code,
// after a change that was made in its dialog.
onScreen((screen) => {
  const dialog = screen.querySelector("[data-refused], [data-reopen]")?.closest("dialog");
  if (dialog) open(dialog);
});

// A dialog inside #stage is replaced by the paused screen's own.
onScreen((screen) => {
  const dialog = waitsForPause && screen.querySelector(`#${waitsForPause}:not([open])`);
  waitsForPause = null;
  if (dialog) open(dialog);
});

addEventListener(
  "close",
  ({ target }) => {
    waitsForPause = null;
    document.querySelector(".highlighted")?.classList.remove("highlighted");
    document.dispatchEvent(new Event("highlight"));
    // What had focus before may have gone with its screen.
    if (document.activeElement === document.body || target.contains(document.activeElement)) restFocus();
  },
  { capture: true },
);
