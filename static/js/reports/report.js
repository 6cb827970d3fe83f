// Prints a report with its detail, and saves its note when the teacher leaves the field or the page.

const more = document.querySelector(".more");
const form = document.getElementById("note-form");

if (more) {
  let wasOpen;
  addEventListener("beforeprint", () => {
    wasOpen = more.open;
    more.open = true;
  });
  addEventListener("afterprint", () => {
    more.open = wasOpen;
  });
}

if (form) {
  const { note, shown } = form.elements;
  const status = form.querySelector("[role=status]");
  let lastSent = note.defaultValue;

  const save = async () => {
    const typed = note.value;
    if (typed === lastSent) return;
    lastSent = typed;
    try {
      // With keepalive, the request outlives a page that a link has just left.
      const response = await fetch(form.action, {
        method: "POST",
        body: new URLSearchParams(new FormData(form)),
        headers: { Accept: "application/json" },
        keepalive: true,
      });
      const saved = await response.json();
      status.textContent = saved.message;
      if (!response.ok) return;
      // The saved note can hold another window's lines too.
      if (note.value === typed) note.value = lastSent = saved.note;
      shown.value = lastSent;
    } catch {
      status.textContent = status.dataset.failed;
      lastSent = null;
    }
  };

  note.addEventListener("change", save);
  note.addEventListener("input", () => status.replaceChildren());
  document.addEventListener("visibilitychange", save);
  form.addEventListener("submit", () => {
    lastSent = note.value;
  });
  addEventListener("beforeprint", () => {
    form.querySelector(".own-words").textContent = note.value;
  });
}
