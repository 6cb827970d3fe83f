// Reports whether the room's round is in sight, so that the remote shows no cards to an empty wall.

const form = () => document.getElementById("presence");

function report(isInSight) {
  if (!form()) return;
  const fields = new URLSearchParams(new FormData(form()));
  fields.set("switch", isInSight ? "on" : "off");
  navigator.sendBeacon(form().action, fields);
}

// Another page may have reported the round hidden, or two reports may have crossed.
function correct() {
  if (document.hidden || !form()?.hasAttribute("data-stage-hidden")) return;
  form().removeAttribute("data-stage-hidden");
  report(true);
}

if (document.getElementById("stage")) {
  document.addEventListener("visibilitychange", () => report(!document.hidden));
  addEventListener("pagehide", () => report(false));
  document.addEventListener("htmx:afterSettle", correct);
  correct();
} else {
  report(false);
}
