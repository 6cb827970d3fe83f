// Picks the answer that the remote's main button will send, and opens its questions.

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.opens) document.getElementById(button.dataset.opens).showModal();
  if (button?.dataset.sends) pick(button);
});

function pick(picked) {
  for (const button of document.querySelectorAll("[data-sends]")) {
    button.setAttribute("aria-pressed", button === picked);
  }
  const send = document.getElementById("send");
  send.value = picked.value;
  send.firstElementChild.textContent = picked.dataset.sends;
  send.disabled = false;
}
