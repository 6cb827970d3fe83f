// Collects six digits from the keypad's buttons, or from a real keyboard.

const form = document.getElementById("keypad");
const places = [...form.querySelectorAll(".digits span")];
const send = form.querySelector(".go");
const { code } = form.elements;

function press(key) {
  code.value = key === "Backspace" ? code.value.slice(0, -1) : (code.value + key).slice(0, places.length);
  show();
}

function show() {
  places.forEach((place, index) => (place.textContent = code.value[index] ?? ""));
  send.disabled = code.value.length < places.length;
}

form.addEventListener("click", ({ target }) => {
  const key = target.closest(".key");
  if (key) press(key.value);
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || !/^(\d|Backspace)$/.test(event.key)) return;
  press(event.key);
  if (!send.disabled) send.focus();
});

// A second tap would be a second device, or find a single-use code already used.
form.addEventListener("submit", () => (send.disabled = true));
addEventListener("pageshow", ({ persisted }) => persisted && show());

show();
if (code.value) send.click();
