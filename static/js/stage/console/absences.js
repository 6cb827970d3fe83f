// Ticks those who are away when the dialog opens, and closes it when the marks are sent.

const dialog = document.getElementById("absences");

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-opens=absences]")) return;
  const away = [...document.querySelectorAll("#away .chip")].map((chip) => chip.value);
  dialog.querySelector("[name=shown_absent]").value = away.join(" ");
  for (const box of dialog.querySelectorAll("[name=absent]")) box.checked = away.includes(box.value);
});

addEventListener("submit", ({ target }) => target.id === "absent" && dialog.close(), { capture: true });
