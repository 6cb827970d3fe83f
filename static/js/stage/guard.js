// Guards each new #stage against a double click. Pause always works.

import { guardClicks, markListening, startGuard } from "../web/tap-guard.js";
import { onScreen } from "./screen.js";

export { force, isGuarded } from "../web/tap-guard.js";

guardClicks("#stage", "#pause");

onScreen((screen, isFirst) => {
  // The page's own screen has been there since before this script was loaded.
  const [load] = isFirst ? performance.getEntriesByType("navigation") : [];
  // Picking a plan brings the same buttons again, so Begin works at once.
  if (!screen.querySelector("[data-same-phase]")) startGuard(load?.responseEnd || performance.now());
  markListening(screen);
});
