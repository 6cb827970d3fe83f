// Shrinks a long name or word until it fits its box.

import { onScreen, stage } from "./screen.js";

const SMALLEST_REM = 0.75;
const STEP_REM = 0.125;

function fitAll() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const text of stage().querySelectorAll("[data-fit]")) {
    text.style.fontSize = "";
    let size = parseFloat(getComputedStyle(text).fontSize) / rem;
    while (size > SMALLEST_REM && overflows(text, size * rem)) {
      size -= STEP_REM;
      text.style.fontSize = `${size}rem`;
    }
  }
}

function overflows(text, fontSize) {
  // Letters reach a little beyond a tight line, which is no reason to shrink them.
  return text.scrollWidth > text.clientWidth + 1 || text.scrollHeight > text.clientHeight + fontSize / 5;
}

onScreen(fitAll);
addEventListener("resize", fitAll);
document.fonts.addEventListener("loadingdone", fitAll);
