// The stage as the wall: it follows the console, and has no way to the teacher's pages.

import { onTold, tellOthers } from "../web/other-windows.js";
import { force } from "./guard.js";
import { follow, load, round } from "./pair.js";
import { onScreen, roundOf, stage } from "./screen.js";
import { clearWallCookie, setWallCookie } from "./wall-cookie.js";
import { followLanguage } from "./wall-language.js";

const RENEW_COOKIE_MS = 10_000;
// Longer than a reload of the console takes.
const CONSOLE_GONE_MS = 1500;
const notice = document.getElementById("wall-notice");
const given = new URLSearchParams(location.search).get("wall");
let placing = ["placed", "oneScreen"].includes(given) ? given : "drag";
let isLeaving = false;
let wasFullScreen = false;
let journeyTimer;
let betweenRounds = null; // While the journey stands in for the end screen: that screen's poll.

document.documentElement.dataset.window = "wall";
document.getElementById("to-console").hidden = false;
if (given && placing !== "placed") notice.textContent = notice.dataset[placing];

function prepare(screen) {
  for (const link of screen.querySelectorAll("a[href]:not([hx-get])")) {
    if (link.matches(".logo, .join-address a")) link.removeAttribute("href");
    else link.remove();
  }
  for (const button of screen.querySelectorAll("[data-opens-wall], [data-print]")) button.remove();
  if (roundOf(screen)) betweenRounds = null;
  if (betweenRounds) {
    screen.append(...betweenRounds.map((part) => part.cloneNode(true)));
    htmx.process(screen);
  }
  history.replaceState(history.state, "", `${round().stageUrl}?wall=${placing}`);
  followLanguage(screen);
  renewCookie();
  report();
}

function renewCookie() {
  if (!isLeaving) setWallCookie(round().id);
}

function report() {
  if (isLeaving) return;
  // Only through this window's own handle can the console let it go to full screen.
  opener?.postMessage("wall", location.origin);
  const part = otherScreen();
  const title = part?.querySelector("h1, h2").textContent;
  tellOthers("wall", {
    round: round(),
    placing,
    isFullScreen: document.fullscreenElement !== null,
    showing: part && !betweenRounds && { title, buttons: buttonsOf(part).map((button) => button.textContent) },
  });
}

/** The tutorial, the journey, Meet the cards or the join code, if one of them hides the round. */
function otherScreen() {
  return document.querySelector("#join[open]") ?? (roundOf(stage()) ? null : stage());
}

const buttonsOf = (part) => [...part.querySelectorAll("[data-main], [data-stop], a[hx-get]")];

function backToRound() {
  const part = otherScreen();
  if (part === stage()) load(round().stageUrl);
  else part?.close();
}

function showJourney() {
  if (stage().dataset.phase !== "over") return;
  betweenRounds = [...stage().querySelectorAll("#poll, #presence")];
  load(round().journeyUrl);
}

function leave() {
  isLeaving = true;
  clearWallCookie();
  tellOthers("wall-closed");
}

onScreen((screen) => {
  if (screen.dataset.phase !== "ready") notice.replaceChildren();
  prepare(screen);
});

onTold("console", () => {
  clearTimeout(journeyTimer);
  if (betweenRounds) load(round().stageUrl);
  betweenRounds = null;
  if (!document.cookie.includes("glifos_wall=")) renewCookie();
  report();
});

onTold("console-closed", () => {
  journeyTimer = setTimeout(showJourney, CONSOLE_GONE_MS);
});

onTold("round", (other) => {
  clearTimeout(journeyTimer);
  if (other.id !== round().id) betweenRounds = null;
  follow(other, "stageUrl");
});

onTold("press", ({ selector, index }) => {
  const part = otherScreen();
  if (part) buttonsOf(part)[index]?.click();
  else if (selector) stage().querySelectorAll(selector).forEach(force);
  report();
});

onTold("key", (key) => {
  if (key.key === "Escape") backToRound();
  else document.body.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true }));
  report();
});

onTold("one-screen", () => {
  leave();
  close();
  // A tab that the teacher opened herself cannot be closed from here.
  if (!closed) location.replace(round().stageUrl);
});

addEventListener("message", async ({ origin, data }) => {
  if (origin !== location.origin || data !== "full-screen") return;
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  await change.catch(() => tellOthers("full-screen-refused"));
});

document.addEventListener("fullscreenchange", () => {
  notice.replaceChildren();
  [placing, wasFullScreen] = ["placed", true];
  report();
});

// A wall that was placed on the projector fills it at the first move, here or on the console.
document.addEventListener("submit", () => {
  if (placing === "placed" && !wasFullScreen) document.documentElement.requestFullscreen().catch(() => {});
});

// Before the request for another page in this window, which must not be taken for the laptop's.
addEventListener("beforeunload", clearWallCookie);
addEventListener("pagehide", leave);
setInterval(renewCookie, RENEW_COOKIE_MS);
prepare(stage());
