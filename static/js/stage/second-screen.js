// Loads the code for a second screen, which most rounds never need.

import { onTold } from "../web/other-windows.js";
import { role, roundOf, stage } from "./screen.js";

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-opens-wall]") && role() !== "wall") (await import("./open-wall.js")).openWall();
});

if (role() !== "console") {
  if (new URLSearchParams(location.search).has("wall")) import("./wall.js");
  // A stage that is in sight becomes the wall when a console is opened for its round.
  onTold("console", (id) => id === roundOf(stage())?.id && !document.hidden && import("./wall.js"));
}
