// Loads the scanner once a question takes answer cards, so that other lessons never fetch it.

const scanner = () => import("./index.js");

function load() {
  if (document.getElementById("scan")) scanner();
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-scanner]");
  if (button) (await scanner()).press(button.dataset.scanner);
});
document.addEventListener("htmx:afterSettle", load);
load();
