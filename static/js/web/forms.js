// Sends a form once however often its button is pressed, and shows progress if the answer is slow.
// Forms that htmx sends are left alone: the page stays, and has a guard of its own.

const SLOW_MS = 400;
const progress = document.getElementById("form-progress");
let sending = null;
let timer;

const leavesPage = (form) => form?.getAttribute("method") === "post" && !form.hasAttribute("hx-post");

// The second click of a double click can land on a button of the next page.
addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && leavesPage(button.form)) event.preventDefault();
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented || !leavesPage(event.target)) return;
  if (sending) return event.preventDefault();
  sending = event.submitter ?? event.target;
  sending.setAttribute("aria-busy", "true");
  timer = setTimeout(showProgress, SLOW_MS, event.target.dataset.progress);
});

// Escape stops the request, and Back can bring the page back from memory.
addEventListener("keydown", ({ key }) => key === "Escape" && reset());
addEventListener("pageshow", ({ persisted }) => persisted && reset());

function showProgress(text) {
  progress.hidden = false;
  progress.querySelector("span").textContent = text ?? progress.dataset.text;
}

function reset() {
  clearTimeout(timer);
  sending?.removeAttribute("aria-busy");
  sending = null;
  progress.hidden = true;
}
