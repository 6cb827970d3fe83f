import { restFocus } from "./announce.js";
import { onScreen, stage } from "./screen.js";

function open(dialog) {
  // It hides the row, so the time to look must not run out behind it.
  if (dialog.id === "help" && stage().querySelector("[data-covers]")) document.getElementById("pause")?.click();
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

addEventListener(
  "close",
  ({ target }) => {
    document.querySelector(".highlighted")?.classList.remove("highlighted");
    // What had focus before may have gone with its screen.
    if (document.activeElement === document.body || target.contains(document.activeElement)) restFocus();
  },
  { capture: true },
);
