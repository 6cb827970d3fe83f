// Read aloud: speaks what the screen marks with data-say, which is that attribute or else the text.
// The server marks only what is on show, and no timer waits for the voice.

import { onTold, tellOthers } from "../web/other-windows.js";
import { isOn, rememberedSwitch } from "./preferences.js";
import { isSilenced, onScreen, role, stage } from "./screen.js";

const VOICES_PATIENCE_MS = 1500;
const button = document.getElementById("read-aloud");
const mute = document.getElementById("mute");
const speech = window.speechSynthesis;
let lastSaid = "";

/** Stop in mid-word, as when the cards are covered. */
export function hush() {
  if (lastSaid) speech.cancel();
  if (lastSaid && role() === "wall") tellOthers("say", []);
  lastSaid = "";
}

/** A voice for the page's language. One that is not on this computer would send the text away. */
function localVoice() {
  const wanted = document.documentElement.lang.toLowerCase();
  const tag = (voice) => voice.lang.toLowerCase().replace("_", "-");
  const voices = (speech?.getVoices() ?? []).filter(
    (voice) => voice.localService && tag(voice).split("-")[0] === wanted.split("-")[0],
  );
  return voices.find((voice) => tag(voice) === wanted) ?? voices.find((voice) => voice.default) ?? voices[0];
}

/** Some browsers list their voices only a moment after they are first asked. */
function voicesListed() {
  return new Promise((resolve) => {
    if (!speech || localVoice()) return resolve();
    speech.addEventListener("voiceschanged", () => localVoice() && resolve());
    setTimeout(resolve, VOICES_PATIENCE_MS);
  });
}

function readScreen() {
  if (role() === "console") return;
  const marked = [...stage().querySelectorAll("[data-say]")];
  say(marked.map(({ dataset, textContent }) => forVoice(dataset.say || textContent)));
}

/** A voice would take the question mark in 3+?=10 for the end of a sentence. */
function forVoice(text) {
  return text.replace(/\?(?=\s*[-+×÷=])/g, ` ${button.dataset.unknown} `).replace(/\s+/g, " ").trim();
}

function say(phrases) {
  const voice = isOn(button) && !isOn(mute) && !document.hidden && localVoice();
  if (!voice) return hush();
  // A vote or another team's try draws the same question again.
  if (phrases.join() === lastSaid) return;
  hush();
  lastSaid = phrases.join();
  if (role() === "wall" && isSilenced()) return tellOthers("say", phrases);
  for (const phrase of phrases) {
    speech.speak(Object.assign(new SpeechSynthesisUtterance(phrase), { voice, lang: voice.lang }));
  }
}

// The console speaks only for a wall that cannot.
onTold("say", (phrases) => role() === "console" && say(phrases));

/** Without a voice the button shows as off, so that the next press explains how to add one. */
async function start(explain) {
  await voicesListed();
  if (localVoice() || !isOn(button)) return readScreen();
  button.setAttribute("aria-pressed", false);
  if (explain) document.getElementById("no-voice-opener").click();
}

rememberedSwitch(button, "glifos_read_aloud", { on: "on", off: "off" }, (_value, wasPressedHere) =>
  isOn(button) ? start(wasPressedHere) : hush(),
);
// After the click has reached the button, whose state has changed by then.
document.addEventListener("click", ({ target }) => mute.contains(target) && readScreen());
document.addEventListener("visibilitychange", () => document.hidden && hush());
onScreen((_screen, isFirst) => (isFirst && isOn(button) ? start(false) : readScreen()));
