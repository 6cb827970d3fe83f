// The cards below follow the choice at once, so that Print never prints the ones before.

const form = document.getElementById("print-choice");

form.addEventListener("change", ({ target }) => {
  if (target.name === "deck") form.elements.set?.remove();
  form.submit();
});
