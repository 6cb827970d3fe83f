// Counts a show of hands by tapping, and keeps an unsaved count when the stage is redrawn.

import { onScreen } from "./screen.js";

const form = () => document.getElementById("hands-form");
let draft = null; // The form's fields, from opening the dialog until it is saved or canceled.
let focused = "";

document.addEventListener("click", ({ target }) => {
  if (target.dataset.add) add(target.parentElement.querySelector("input"), Number(target.dataset.add));
  if (target.closest("[data-add], [data-opens=hands]")) keepDraft();
});

document.addEventListener("input", ({ target }) => target.closest("#hands-form") && keepDraft());

document.addEventListener("htmx:beforeSwap", ({ detail: { requestConfig, xhr } }) => {
  focused = document.activeElement.name ?? "";
  const isSaved = requestConfig.elt.id === "hands-form" && xhr.status === 200;
  // Not on the close event, which waits for the next frame and so can miss a quick redraw.
  const isCanceled = form()?.closest("dialog").open === false;
  if (isSaved || isCanceled) draft = null;
});

onScreen(() => {
  if (!draft || form()?.elements.question.value !== draft.get("question")) return;
  for (const field of form().querySelectorAll("[type=number], [name=ballot]")) {
    field.value = draft.get(field.name);
  }
  form().closest("dialog").showModal();
  form().elements[focused]?.focus();
});

function add(count, by) {
  count.value = Math.min(Math.max(Number(count.value) + by, 0), count.max);
}

function keepDraft() {
  draft = new FormData(form());
}
