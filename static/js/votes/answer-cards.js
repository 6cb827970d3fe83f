// Print always prints the cards that the fields ask for, also before they have been shown.

const form = document.getElementById("card-choice");
const AT_ONCE = "#print";

const isShown = (field) => field.value === field.defaultValue;
const hasCards = () => document.querySelector(".answer-card") !== null;

document.getElementById("print-cards").addEventListener("click", () => {
  if (hasCards() && [...form.querySelectorAll("input")].every(isShown)) print();
  else if (form.reportValidity())
    location.assign(`?${new URLSearchParams(new FormData(form))}${AT_ONCE}`);
});

if (location.hash === AT_ONCE) {
  history.replaceState(null, "", location.search);
  addEventListener("load", () => document.fonts.ready.then(() => hasCards() && print()));
}
