import { onScreen } from "./screen.js";

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
});

// A form that the server sent back reopens, with its message at the field. So does the join code,
// after a change that was made in its dialog.
onScreen((stage) => stage.querySelector("[data-refused], [data-reopen]")?.closest("dialog").showModal());

addEventListener("close", () => document.querySelector(".highlighted")?.classList.remove("highlighted"), {
  capture: true,
});
