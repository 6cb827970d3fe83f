// The keys that a presenter's clicker sends step through the turns.
const DIRECTIONS = {
  ArrowRight: "next",
  PageDown: "next",
  " ": "next",
  ArrowLeft: "prev",
  PageUp: "prev",
};

document.addEventListener("keydown", (event) => {
  const link = document.querySelector(`a[rel="${DIRECTIONS[event.key]}"]`);
  if (!link || event.repeat || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  link.click();
});
