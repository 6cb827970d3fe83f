// Prints a report with its detail and its note.

import "../rounds/note.js";

const more = document.querySelector(".more");
const form = document.getElementById("note-form");

if (more) {
  let wasOpen;
  addEventListener("beforeprint", () => {
    wasOpen = more.open;
    more.open = true;
  });
  addEventListener("afterprint", () => {
    more.open = wasOpen;
  });
}

if (form) {
  addEventListener("beforeprint", () => {
    form.querySelector(".own-words").textContent = form.elements.note.value;
  });
}
