// Previews a list as soon as it is pasted or chosen, and says so when a request fails.

const source = document.getElementById("source");
const preview = document.getElementById("preview");
const tooLarge = document.getElementById("too-large");
const trouble = document.getElementById("trouble");
const { pasted, file } = source.elements;
const MAX_BYTES = tooLarge.dataset.megabytes * 1024 * 1024;

pasted.addEventListener("input", ({ inputType }) => {
  file.value = "";
  startOver(inputType === "insertFromPaste");
});

file.addEventListener("change", () => {
  pasted.value = "";
  startOver(file.files.length > 0);
});

source.addEventListener("htmx:beforeRequest", (event) => {
  tooLarge.hidden = (file.files[0] ?? new Blob([pasted.value])).size <= MAX_BYTES;
  if (!tooLarge.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail: { xhr, target } }) => {
  trouble.hidden = xhr.status === 200 || xhr.status === 422;
  if (trouble.hidden && target === preview) preview.scrollIntoView({ block: "nearest" });
});

// A new list would replace the text being edited, so its fields are put away meanwhile.
const putSourceAway = () => (source.hidden = Boolean(document.getElementById("names")));
preview.addEventListener("htmx:afterSwap", putSourceAway);
putSourceAway();

// A double click would turn the speakers on and off again.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#speakers")) event.preventDefault();
});

// An aborted request was replaced by a newer one, which is no trouble.
document.addEventListener("htmx:sendAbort", () => (trouble.hidden = true));

function startOver(isComplete) {
  preview.replaceChildren();
  tooLarge.hidden = true;
  window.htmx.trigger(source, isComplete ? "picked" : "htmx:abort");
}
