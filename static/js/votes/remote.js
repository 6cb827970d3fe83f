// Picks the answer that the remote's main button will send, and opens its dialogs.

const currentTry = () => document.querySelector("[data-try]")?.dataset.try;
const choices = () => [...document.querySelectorAll("[data-sends]")];
let picked = null; // Kept until it is sent, because Show votes or a pause redraws the screen.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if (button?.dataset.sends) pick(button);
  if (button?.id === "send") picked = null;
});

document.addEventListener("htmx:afterSettle", () => {
  if (picked && picked.at === currentTry()) pick(choices().find(({ value }) => value === picked.value));
});

function pick(choice) {
  picked = { at: currentTry(), value: choice.value };
  for (const button of choices()) button.setAttribute("aria-pressed", button === choice);
  const send = document.getElementById("send");
  send.value = choice.value;
  send.firstElementChild.textContent = choice.dataset.sends;
  send.disabled = send.hasAttribute("data-blocked");
}
