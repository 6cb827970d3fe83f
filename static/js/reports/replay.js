// A debrief on the projector: the stage's tools, and a clicker that steps through the turns.

import "../stage/projector.js";

const PRESSES = {
  arrowright: "next",
  pagedown: "next",
  " ": "next",
  arrowleft: "prev",
  pageup: "prev",
  f: "full-screen",
  l: "theme",
};

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && event.target.matches("button")) return;
  const control = document.getElementById(PRESSES[event.key.toLowerCase()]);
  if (!control) return;
  event.preventDefault();
  control.click();
});

// A clicked button must not keep focus, or the next Space would press it again.
document.querySelector(".tools").addEventListener("mousedown", (event) => event.preventDefault());

document.addEventListener("htmx:afterSettle", () => {
  const parts = [...document.querySelectorAll("nav b, h1, h2")];
  document.getElementById("announcer").textContent = parts.map((part) => part.textContent).join(" ");
});

// htmx shows nothing when a request fails. The link's own page says what is wrong.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => location.assign(detail.elt.href));
}
