// The deck editor: choosing a card's picture, going to a faulty line, and saying when a request fails.

const form = document.getElementById("deck");
const trouble = document.getElementById("trouble");
const uploading = document.getElementById("uploading");
const { cards, file, save } = form.elements;

form.addEventListener("click", ({ target }) => {
  const { pictureFor, line } = target.closest("button")?.dataset ?? {};
  if (line) selectLine(Number(line));
  if (pictureFor && !save.disabled) {
    form.elements.picture_for.value = pictureFor;
    file.click();
  }
});

file.addEventListener("htmx:confirm", (event) => {
  const size = file.files[0]?.size;
  if (size <= Number(file.dataset.maxBytes)) return setUploading(true);
  event.preventDefault();
  file.value = "";
  if (size) tell(trouble.dataset.tooLarge);
});

file.addEventListener("htmx:afterRequest", () => {
  file.value = "";
  setUploading(false);
});

form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  tell([200, 422].includes(xhr.status) ? "" : trouble.dataset.failed);
});

// Saving meanwhile would leave the picture out.
function setUploading(isUploading) {
  save.disabled = isUploading;
  uploading.hidden = !isUploading;
}

function tell(message) {
  trouble.textContent = message;
  trouble.hidden = !message;
}

function selectLine(number) {
  const lines = cards.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  cards.focus();
  cards.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  cards.scrollTop = (cards.scrollHeight * (number - 2)) / lines.length;
}
