// Makes the names as large as the wall allows.

const LARGEST_REM = 2.5;
const SMALLEST_REM = 0.875;
const STEP_REM = 0.125;
const teams = document.getElementById("teams");

const isTooWide = (list) => list.scrollWidth > list.clientWidth;
const hasTooWideName = () => [...teams.querySelectorAll(".team-members")].some(isTooWide);

function fit() {
  teams.classList.remove("overfull");
  for (let size = LARGEST_REM; size >= SMALLEST_REM; size -= STEP_REM) {
    teams.style.fontSize = `${size}rem`;
    if (teams.scrollHeight <= teams.clientHeight && !hasTooWideName()) return;
  }
  teams.classList.toggle("overfull", hasTooWideName());
}

fit();
document.fonts.ready.then(fit);
addEventListener("resize", fit);
