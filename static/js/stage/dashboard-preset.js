// A checkbox that fills in several settings at once, and is ticked for as long as they hold.

export function followPreset(form, checkbox) {
  const preset = JSON.parse(checkbox.dataset.preset);
  // The round may be made longer or shorter without leaving the preset.
  const holds = () => Object.keys(preset).every((name) => name === "questions" || current(name) === String(preset[name]));
  const current = (name) => form.elements[name].value;
  let before = JSON.parse(checkbox.dataset.otherwise);

  function fillIn(values) {
    for (const [name, value] of Object.entries(values)) {
      form.elements[name].value = value;
      const field = form.querySelector(`[name=${name}]:is(:checked, [type=number])`);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  checkbox.addEventListener("change", () => {
    if (checkbox.checked) before = Object.fromEntries(Object.keys(preset).map((name) => [name, current(name)]));
    fillIn(checkbox.checked ? preset : before);
  });
  form.addEventListener("input", ({ target }) => {
    if (target !== checkbox) checkbox.checked = holds();
  });
  checkbox.checked = holds();
  checkbox.closest("label").hidden = false;
}
