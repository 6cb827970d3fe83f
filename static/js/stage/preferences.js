// Switches that are remembered. They are cookies, so that the server can draw the first page right.

import { onTold, tellOthers } from "../web/other-windows.js";

const TEN_YEARS = 10 * 365 * 24 * 60 * 60;

export const isOn = (button) => button.getAttribute("aria-pressed") === "true";

export function setCookie(name, value, seconds) {
  document.cookie = `${name}=${value}; path=/; max-age=${seconds}; samesite=lax`;
}

/** The same switch in other windows follows. `onChange(value, wasPressedHere)` is called in each. */
export function rememberedSwitch(button, cookie, { on, off }, onChange = () => {}) {
  let isFollowing = false;
  button.addEventListener("click", () => {
    button.setAttribute("aria-pressed", !isOn(button));
    const value = isOn(button) ? on : off;
    setCookie(cookie, value, TEN_YEARS);
    if (!isFollowing) tellOthers(cookie, isOn(button));
    onChange(value, !isFollowing);
  });
  onTold(cookie, (wanted) => {
    isFollowing = true;
    if (wanted !== isOn(button)) button.click();
    isFollowing = false;
  });
}
