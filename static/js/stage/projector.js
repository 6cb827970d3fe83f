// What a projector needs: a theme that it can show, the full screen, no sleep and no stray pointer.

import { rememberedSwitch } from "./preferences.js";

const POINTER_REST_MS = 2500;
const root = document.documentElement;
const fullScreen = document.getElementById("full-screen");
let pointerTimer;
let wakeLock;

rememberedSwitch(document.getElementById("theme"), "glifos_theme", { on: "light", off: "dark" }, (theme) => {
  root.dataset.theme = theme;
});

fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else root.requestFullscreen();
});
document.addEventListener("fullscreenchange", () => {
  fullScreen.setAttribute("aria-pressed", document.fullscreenElement !== null);
});

// The lock lapses whenever the tab is hidden, and Safari grants it only after a click or a key.
// A refusal, as on low battery, is no fault.
async function stayAwake() {
  if (document.hidden || wakeLock?.released === false) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

function wakePointer() {
  root.classList.remove("pointer-at-rest");
  clearTimeout(pointerTimer);
  pointerTimer = setTimeout(() => root.classList.add("pointer-at-rest"), POINTER_REST_MS);
}

for (const type of ["visibilitychange", "click", "keydown"]) addEventListener(type, stayAwake, { capture: true });
document.addEventListener("pointermove", wakePointer);
stayAwake();
wakePointer();
