// Switches that are remembered. They are cookies, so that the server can draw the first page right.

const TEN_YEARS = 10 * 365 * 24 * 60 * 60;

export const isOn = (button) => button.getAttribute("aria-pressed") === "true";

export function rememberedSwitch(button, cookie, { on, off }, onChange = () => {}) {
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn(button));
    const value = isOn(button) ? on : off;
    document.cookie = `${cookie}=${value}; path=/; max-age=${TEN_YEARS}; samesite=lax`;
    onChange(value);
  });
}
