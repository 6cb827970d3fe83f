// Covers the face-up cards without the server: when their time is up, when the page is out of
// sight, and when the server has been silent so long that the wall may have covered them.

const SILENCE_MS = 5000;
let deadline = Infinity;
let askedAt = performance.getEntriesByType("navigation")[0]?.requestStart ?? 0;
let shown = null;
let isStale = false;
let timer;

document.addEventListener("htmx:beforeSend", () => {
  askedAt = performance.now();
});

// Without its stamp, the poll gets a whole screen, with the cards if they are still face up.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (isStale && !document.hidden && detail.elt.id === "poll") detail.path = detail.path.split("?")[0];
});

document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && heard());
document.addEventListener("visibilitychange", () => document.hidden && cover());
addEventListener("pagehide", cover);
heard();

/** Times count from the request, so a slow answer cannot lengthen the look. */
function heard() {
  const screen = document.getElementById("screen");
  if (screen !== shown) {
    const left = screen.querySelector("[data-left]")?.dataset.left;
    deadline = left ? askedAt + left * 1000 : Infinity;
    shown = screen;
    isStale = false;
  }
  clearTimeout(timer);
  const wait = Math.min(deadline, askedAt + SILENCE_MS) - performance.now();
  if (wait > 0 && !document.hidden) timer = setTimeout(cover, wait);
  else cover();
}

/** Keeps no trace of the faces. */
function cover() {
  for (const place of document.querySelectorAll("[data-covered]")) {
    const card = place.firstElementChild;
    card.setAttribute("aria-label", place.dataset.covered);
    card.innerHTML = '<svg class="card-back" aria-hidden="true"><use href="#card-back"/></svg>';
    delete place.dataset.covered;
    isStale = true;
  }
}
