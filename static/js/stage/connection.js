// Says so when the server cannot be reached, and sends a move again until it gets through.
// Repeating is safe: a move carries the number of the one before it, and counts once.

import { coverCards } from "./countdown.js";
import { force } from "./guard.js";
import { onScreen } from "./screen.js";

const PATIENCE_MS = 1000;
const trouble = document.getElementById("trouble");
let unsent = null;
let pauseWanted = false;
let timer;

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

// Pause waits for a move that is on its way: it must neither be dropped nor replace that move.
addEventListener(
  "click",
  (event) => {
    if (!unsent || unsent.id === "pause" || !event.target.closest("#pause")) return;
    event.preventDefault();
    event.stopPropagation();
    pauseWanted = true;
    coverCards();
  },
  { capture: true },
);

onScreen((stage) => {
  forget();
  say("");
  if (pauseWanted) setTimeout(() => stage.querySelector("#pause")?.click());
  pauseWanted = false;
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
