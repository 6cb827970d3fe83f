// Ignores polls once a form is sent. One that saw the form's effect would reload the page, and so
// cancel the form's own answer.

import "./presence.js";

addEventListener("submit", () => {
  document.addEventListener("htmx:beforeOnLoad", (event) => event.preventDefault());
});
