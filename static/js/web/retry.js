// Sends a press again until the server has answered it, and says in #trouble when it cannot be
// reached. Repeating is safe: a move names the one before it, and a vote names its ballot.

import { force } from "./tap-guard.js";

const PATIENCE_MS = 1000;
const trouble = document.getElementById("trouble");
const waitingListeners = [];
let unsent = null;
let timer;

/** The button whose press has not been answered yet, or null. */
export const unsentButton = () => unsent;

/** Call `listener(button)` when a press has failed, or is slow. */
export function onWaiting(listener) {
  waitingListeners.push(listener);
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  if (elt.id === "poll") {
    // A new screen would take the unsent press's button away.
    if (unsent) event.preventDefault();
    return;
  }
  forget();
  unsent = requestConfig.triggeringEvent?.submitter ?? elt;
  timer = setTimeout(showWaiting, PATIENCE_MS);
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful, requestConfig } }) => {
  const isPoll = requestConfig.elt.id === "poll";
  // Glifos explains its own 503, such as a full disk. Any other failure is the connection's.
  const reason = xhr.status === 503 ? textOf(xhr) : "";
  if (xhr.status >= 200 && xhr.status < 500) {
    if (!isPoll) forget();
    say(xhr.status < 400 || successful ? "" : textOf(xhr));
  } else if (isPoll) {
    if (xhr.status && !unsent) say(reason || trouble.dataset.offline);
  } else if (unsent) {
    clearTimeout(timer);
    showWaiting(reason);
    timer = setTimeout(sendAgain, PATIENCE_MS);
  }
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => unsent || say(trouble.dataset.offline));
}

function sendAgain() {
  if (unsent.isConnected && !unsent.disabled) force(unsent);
  else forget();
}

function showWaiting(reason) {
  unsent.classList.add("unsent");
  for (const listener of waitingListeners) listener(unsent);
  say(reason || trouble.dataset.waiting);
}

function forget() {
  clearTimeout(timer);
  unsent?.classList.remove("unsent");
  unsent = null;
}

function say(text) {
  if (trouble.textContent !== text) trouble.textContent = text;
  document.body.classList.toggle("in-trouble", text !== "");
}

function textOf(xhr) {
  return new DOMParser().parseFromString(xhr.responseText, "text/html").body.textContent.trim();
}
