// After each mark of absence, shows the stored marks, which include those made in another tab.

const form = document.getElementById("absences");
const boxes = [...document.getElementsByName("absent")];
let sent;

form?.addEventListener("htmx:beforeRequest", () => (sent = boxes.map((box) => box.checked)));

form?.addEventListener("htmx:afterRequest", ({ detail: { successful, target } }) => {
  if (!successful) return;
  const stored = target.querySelector("[data-absent]").dataset.absent;
  const absent = stored.split(" ");
  const shown = [];
  boxes.forEach((box, at) => {
    const isAbsent = absent.includes(box.value);
    // A name tapped while the request was under way keeps its tap, and goes with the next request.
    if (box.checked === sent[at]) box.checked = isAbsent;
    if (isAbsent) shown.push(box.value);
  });
  form.elements.shown_absent.value = shown.join(" ");
});
