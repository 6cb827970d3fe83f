// A poll that sees the effect of the teacher's own press would reload the page over that press's
// answer.

addEventListener("submit", () => {
  document.addEventListener("htmx:beforeOnLoad", (event) => event.preventDefault());
});
