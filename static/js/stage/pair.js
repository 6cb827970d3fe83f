// What the wall and the console both do: stay on one round, and share the clicker's highlight.

import { onTold, tellOthers } from "../web/other-windows.js";
import { onScreen, roundOf, stage } from "./screen.js";

// retry.js clicks this again if a request fails.
const loader = Object.assign(document.createElement("button"), { hidden: true });
loader.setAttribute("hx-sync", "#stage:replace");
loader.onclick = () => htmx.ajax("GET", loader.value, { source: loader, target: "#stage", swap: "outerHTML" });
document.body.append(loader);

let current = roundOf(stage());

/** The round's id and addresses, also while the wall shows the journey or the tutorial. */
export const round = () => current;

/** Swap in the screen at this address. Leaving the page would end full screen. */
export function load(url) {
  loader.value = url;
  loader.click();
}

/** Go to the other window's round, by its address of this name. */
export function follow(other, url) {
  if (other.id === current.id) return;
  current = other;
  load(other[url]);
}

onScreen((screen) => {
  const shown = roundOf(screen);
  if (!shown || shown.id === current.id) return;
  current = shown;
  tellOthers("round", current);
});

const nameOf = (button) => [button.dataset.stop, button.name, button.value].join();

document.addEventListener("highlight", () => {
  const button = document.querySelector(".highlighted");
  tellOthers("highlight", button && !button.closest("dialog") ? nameOf(button) : null);
});

onTold("highlight", (name) => {
  for (const button of stage().querySelectorAll("[data-stop]:not(dialog *)")) {
    button.classList.toggle("highlighted", nameOf(button) === name);
  }
});
