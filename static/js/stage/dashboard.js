// Keeps the parts of the settings form in step with each other.

import "./pupils/time-zone.js";
import { enhanceSteppers } from "../web/stepper.js";

const DECK_SIZE = 48;
const form = document.getElementById("settings");
const { questions, row_size: rowSize, new_class: newClass } = form.elements;

const start = form.querySelector(".start");
const more = form.querySelector(".more");
// What the teacher chose here, or in a bookmark that is for any class.
const query = new URLSearchParams(location.search);
const chosen = new Set(query.has("class") ? [] : query.keys());

enhanceSteppers(form);
new ResizeObserver(markCovering).observe(form);
addEventListener("scroll", markCovering);
addEventListener("resize", markCovering);
more.addEventListener("toggle", () => more.open && scrollToEnd());
form.querySelector(".more-below").addEventListener("click", scrollToEnd);

form.addEventListener("input", ({ target }) => {
  chosen.add(target.name);
  if (target.name === "mode") showFieldsFor(target.value);
  if (target === rowSize && rowSize.value && rowSize.validity.valid) fitQuestionsToDeck();
  if (target === newClass) followNewClass();
});

form.addEventListener("click", ({ target }) => {
  if (target.closest("a.chip")) takeChoicesAlong(target.closest("a.chip"));
  if (target.dataset.questions) {
    setQuestions(target.dataset.questions);
    questions.focus();
  }
});

// Dealing teams leaves this page, and takes the settings along.
document.getElementById("deal")?.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of new FormData(form)) formData.set(name, value);
});

/** Another class brings its own settings, except those that were chosen just now. */
function takeChoicesAlong(link) {
  const fields = new URLSearchParams({ class: new URLSearchParams(link.search).get("class") });
  for (const [name, value] of new FormData(form)) {
    if (chosen.has(name) && name !== "new_class") fields.append(name, value);
  }
  link.search = fields;
}

function markCovering() {
  start.classList.toggle("covering", form.getBoundingClientRect().bottom > innerHeight + 24);
}

function scrollToEnd() {
  scrollBy(0, Math.max(0, form.getBoundingClientRect().bottom - innerHeight));
}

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
