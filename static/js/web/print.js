// Opens the browser's print dialog from any button with data-print.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});
