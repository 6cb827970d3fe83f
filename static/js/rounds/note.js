// Saves a session's note when the teacher leaves the field or the page, and on the console as she types.

const TYPING_MS = 1000;
const RETRY_MS = 3000;
const form = document.getElementById("note-form");
const words = (text) => text.split(/\s+/).filter(Boolean).join(" ");

if (form) {
  const { note, shown } = form.elements;
  const status = form.querySelector("[role=status]");
  const savesWhileTyping = "savesWhileTyping" in form.dataset;
  let lastSent = note.defaultValue;
  let sending = 0;
  let timer;

  // One at a time, since each request names the note that the one before it saved.
  const saveLater = (delay) => {
    clearTimeout(timer);
    if (savesWhileTyping) timer = setTimeout(() => (sending ? saveLater(delay) : save()), delay);
  };

  const save = async () => {
    const typed = note.value;
    if (typed === lastSent) return;
    lastSent = typed;
    sending++;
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
      // The saved note can hold another window's lines too. A space that was just typed stays.
      if (note.value === typed && words(typed) !== words(saved.note)) note.value = lastSent = saved.note;
      shown.value = lastSent;
    } catch {
      status.textContent = status.dataset.failed;
      lastSent = null;
      saveLater(RETRY_MS);
    } finally {
      sending--;
    }
  };

  note.addEventListener("change", save);
  note.addEventListener("input", () => {
    status.replaceChildren();
    saveLater(TYPING_MS);
  });
  document.addEventListener("visibilitychange", save);
  form.addEventListener("submit", () => {
    lastSent = note.value;
  });
}
