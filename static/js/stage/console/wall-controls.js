// Works the screens that only the wall has: the tutorial, the journey, Meet the cards, the join code.

import { onTold, tellOthers } from "../../web/other-windows.js";
import { restFocus } from "../announce.js";

const dialog = document.getElementById("on-the-wall");
let shown = "";

document.addEventListener("click", ({ target }) => {
  const selector = target.closest("[data-on-wall]")?.dataset.onWall;
  if (selector) tellOthers("press", { selector });
});

onTold("wall", ({ showing }) => {
  if (!showing) return dialog.close();
  if (JSON.stringify(showing) !== shown) {
    shown = JSON.stringify(showing);
    dialog.querySelector("h2").textContent = showing.title;
    dialog.querySelector(".choices").replaceChildren(...showing.buttons.map(copyOf));
  }
  if (dialog.open) return;
  dialog.showModal();
  restFocus();
});

function copyOf(label, index) {
  const button = Object.assign(document.createElement("button"), { className: "quiet", textContent: label });
  button.addEventListener("click", () => tellOthers("press", { index }));
  return button;
}

addEventListener(
  "keydown",
  (event) => {
    const { key, code, target } = event;
    const isForButton = target.matches("button") && [" ", "Enter"].includes(key);
    if (!dialog.open || isForButton || /^(Tab|F\d+)$/.test(key) || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) tellOthers("key", { key, code });
  },
  { capture: true },
);
