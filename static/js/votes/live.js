// Keeps a phone's latest tap until the server has it, however bad the Wi-Fi. Sending it twice is
// safe: a vote names its ballot and a move the one before it.

const RETRY_MS = 1000;
const QUIET_MS = 400;
const trouble = document.getElementById("trouble");
const screen = () => document.getElementById("screen");

let scene = screen().dataset.scene;
let shownAt = -Infinity;
let wanted = null; // The id of the button whose tap has not been answered.
let sent = null;
let timer;

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#screen button");
    if (!button || !event.isTrusted) return;
    // The second half of a double tap must not land on the next screen. A vote needs no such
    // care, since it can be changed, and a quick pupil's must count.
    if (performance.now() - shownAt < QUIET_MS && !button.matches("#press-pause, .option")) {
      event.preventDefault();
      event.stopPropagation();
    } else if (button.form?.hasAttribute("hx-post")) {
      want(button.id);
    }
  },
  { capture: true },
);

document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.detail.elt.id !== "poll") sent = wanted;
  else if (wanted) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful, requestConfig } }) => {
  const isAnswered = xhr.status >= 200 && xhr.status < 500;
  if (isAnswered) say(successful ? "" : xhr.responseText.trim());
  if (requestConfig.elt.id === "poll") return;
  if (!isAnswered) say(trouble.dataset.waiting);
  else if (sent === wanted) want(null);
  clearTimeout(timer);
  timer = setTimeout(sendWanted, isAnswered ? 50 : RETRY_MS);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => wanted || say(trouble.dataset.offline));
}

document.addEventListener("htmx:afterSettle", () => {
  if (screen().dataset.scene !== scene) {
    scene = screen().dataset.scene;
    shownAt = performance.now();
    want(null);
    listenSoon();
  } else if (performance.now() - shownAt >= QUIET_MS) {
    screen().dataset.listening = "";
  }
  const parts = [...screen().querySelectorAll("[data-announce]")].map((part) => part.textContent);
  setText(document.getElementById("announcer"), parts.join(" ").replace(/\s+/g, " "));
});

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
screen().dataset.listening = "";

function listenSoon() {
  const shown = scene;
  setTimeout(() => shown === scene && (screen().dataset.listening = ""), QUIET_MS + 1);
}

function want(id) {
  wanted = id;
  document.querySelector(".unsent")?.classList.remove("unsent");
  document.getElementById(id)?.classList.add("unsent");
}

function sendWanted() {
  const button = document.getElementById(wanted);
  if (button && !button.disabled) button.click();
  else want(null);
}

function say(text) {
  setText(trouble, text);
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
