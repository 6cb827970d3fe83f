// Keeps the parts of the settings form in step with each other.

import "./pupils/time-zone.js";
import { enhanceSteppers } from "./stepper.js";

const DECK_SIZE = 48;
const form = document.getElementById("settings");
const { questions, row_size: rowSize, new_class: newClass } = form.elements;

enhanceSteppers(form);

form.addEventListener("input", ({ target }) => {
  if (target.name === "mode") showFieldsFor(target.value);
  if (target === rowSize && rowSize.value && rowSize.validity.valid) fitQuestionsToDeck();
  if (target === newClass) followNewClass();
});

form.addEventListener("click", ({ target }) => {
  if (target.dataset.questions) {
    setQuestions(target.dataset.questions);
    questions.focus();
  }
});

// Dealing teams leaves this page, and takes the settings along.
document.getElementById("deal")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of new FormData(form)) formData.set(name, value);
});

function showFieldsFor(mode) {
  for (const fields of form.querySelectorAll("[data-for-mode]")) {
    fields.hidden = fields.dataset.forMode !== mode;
  }
}

function followNewClass() {
  const name = newClass.value.trim();
  form.classList.toggle("naming", name !== "");
  document.getElementById("new-list").search = new URLSearchParams({ class: name });
}

function fitQuestionsToDeck() {
  const wasWhole = questions.value === questions.max;
  const whole = DECK_SIZE - Number(rowSize.value);
  const unit = document.getElementById("questions-unit");
  unit.textContent = unit.textContent.replace(questions.max, whole);
  questions.max = whole;
  setQuestions(wasWhole ? whole : Math.min(Number(questions.value), whole));
}

function setQuestions(number) {
  questions.value = number;
  questions.dispatchEvent(new Event("input", { bubbles: true }));
}
