// Says so when the server cannot be reached, and sends a move again until it gets through.
// Repeating is safe: a move carries the number of the one before it, and counts once.

import { coverCards } from "./countdown.js";
import { force } from "./guard.js";
import { onScreen } from "./screen.js";

const PATIENCE_MS = 1000;
const trouble = document.getElementById("trouble");
let unsent = null;
let pressedAt = 0;
const waiting = new Set(); // The ids of buttons that were pressed behind an unsent move.
let timer;

// The cards were covered when Pause was pressed, so the clock stops then, however late it arrives.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.id !== "pause") return;
  if (button !== unsent) pressedAt = performance.now();
  detail.parameters.waited = (performance.now() - pressedAt) / 1000;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  if (elt.id === "poll") {
    // A new screen would take the unsent move's button away.
    if (unsent) event.preventDefault();
    return;
  }
  forget();
  unsent = requestConfig.triggeringEvent?.submitter ?? elt;
  timer = setTimeout(showWaiting, PATIENCE_MS);
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful, requestConfig } }) => {
  const isPoll = requestConfig.elt.id === "poll";
  if (successful || (xhr.status >= 400 && xhr.status < 500)) {
    if (!isPoll) forget();
    say(successful ? "" : textOf(xhr));
  } else if (!isPoll) {
    clearTimeout(timer);
    showWaiting(xhr.status === 503 && textOf(xhr));
    timer = setTimeout(() => force(unsent), PATIENCE_MS);
  }
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => unsent || say(trouble.dataset.offline));
}

// Pause and Undo wait for a move that is on its way. In its place, Undo would take back the
// answer before it.
addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#pause, #undo");
    if (!unsent || !button || button === unsent) return;
    event.preventDefault();
    event.stopPropagation();
    waiting.add(button.id);
    if (button.id === "pause") coverCards();
  },
  { capture: true },
);

onScreen(() => {
  forget();
  say("");
  const buttons = [...waiting].map((id) => document.getElementById(id)).filter(Boolean);
  waiting.clear();
  for (const button of buttons) setTimeout(force, 0, button);
});

function showWaiting(reason) {
  unsent.classList.add("unsent");
  if (["pause", "cover"].includes(unsent.value)) coverCards();
  say(reason || trouble.dataset.waiting);
}

function forget() {
  clearTimeout(timer);
  unsent?.classList.remove("unsent");
  unsent = null;
}

function say(text) {
  if (trouble.textContent !== text) trouble.textContent = text;
}

function textOf(xhr) {
  return new DOMParser().parseFromString(xhr.responseText, "text/html").body.textContent.trim();
}
