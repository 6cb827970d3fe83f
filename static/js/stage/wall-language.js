// The next class may play in another language, and the wall cannot reload without losing full screen.

import { roundOf } from "./screen.js";

const LABELED = "#trouble, .room-tools .tool";

/** Bring the title, the tools and the dialogs outside #stage into the language of this screen. */
export async function followLanguage(screen) {
  const root = document.documentElement;
  const shown = screen.querySelector(".bar-label p")?.textContent;
  if (roundOf(screen)) document.title = `${shown.replace("·", " ·")} · Glifos`;
  if (!screen.lang || screen.lang === root.lang) return;
  root.lang = screen.lang;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const id of ["help", "no-voice"]) document.getElementById(id).replaceChildren(...page.getElementById(id).children);
  document.getElementById("to-console").hidden = false;
  const translated = page.querySelectorAll(LABELED);
  document.querySelectorAll(LABELED).forEach((element, index) => {
    for (const name of ["aria-label", "title", "data-offline", "data-waiting"]) {
      if (element.hasAttribute(name)) element.setAttribute(name, translated[index].getAttribute(name));
    }
  });
}
