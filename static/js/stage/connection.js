// What the stage does while a move is on its way: Pause and Undo queue, and the cards are covered.

import "../votes/presence.js";
import { onWaiting, unsentButton } from "../web/retry.js";
import { coverCards } from "./countdown.js";
import { force } from "./guard.js";
import { onScreen } from "./screen.js";

const queued = new Set(); // The ids of buttons that were pressed behind an unsent move.
let pressedAt = 0;

onWaiting((button) => {
  if (["pause", "cover"].includes(button.value)) coverCards();
});

// The cards were covered when Pause was pressed, so the clock stops then, however late it arrives.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.id !== "pause") return;
  if (button !== unsentButton()) pressedAt = performance.now();
  detail.parameters.waited = (performance.now() - pressedAt) / 1000;
});

// Sent in place of the unsent move, Undo would take back the answer before it. Begin waits for a
// plan that was picked just now.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#pause, #undo, #begin");
    if (!unsentButton()?.isConnected || !button || button === unsentButton()) return;
    event.preventDefault();
    event.stopPropagation();
    queued.add(button.id);
    if (button.id === "pause") coverCards();
  },
  { capture: true },
);

onScreen(() => {
  const buttons = [...queued].map((id) => document.getElementById(id)).filter(Boolean);
  queued.clear();
  for (const button of buttons) setTimeout(force, 0, button);
});
