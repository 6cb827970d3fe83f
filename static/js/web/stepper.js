// Less and more buttons around a number, and a checkbox for its one special value.

export function enhanceSteppers(root) {
  for (const stepper of root.querySelectorAll("[data-stepper]")) enhance(stepper);
}

function enhance(stepper) {
  const input = stepper.querySelector("[type=number]");
  const shortcut = stepper.querySelector("[type=checkbox]");
  const unit = stepper.querySelector("[data-off]");
  const timerUnit = input.min === "0" && unit.textContent;
  const special = () => (timerUnit ? 0 : Number(input.max));
  let usual = Number(stepper.dataset.usual);

  function show() {
    const isSpecial = input.value !== "" && Number(input.value) === special();
    if (!isSpecial && input.value) usual = Number(input.value);
    if (shortcut) shortcut.checked = isSpecial;
    if (timerUnit) unit.textContent = isSpecial ? unit.dataset.off : timerUnit;
  }

  function set(value) {
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function move(by) {
    const step = Number(stepper.dataset.step);
    const round = by > 0 ? Math.floor : Math.ceil;
    const next = (round(Number(input.value) / step) + by) * step;
    set(Math.min(Math.max(next, Number(stepper.dataset.low)), Number(input.max)));
  }

  for (const button of stepper.querySelectorAll("[data-by]")) {
    button.addEventListener("click", () => move(Number(button.dataset.by)));
  }
  shortcut?.addEventListener("change", () => set(shortcut.checked ? special() : usual));
  input.addEventListener("input", show);
  show();
}
