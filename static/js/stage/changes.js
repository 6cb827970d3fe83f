// Keeps the windows of one browser in step: after a press in one, the others poll at once.

import { onTold, tellOthers } from "../web/other-windows.js";

let isPolling = false;
let isBehind = false; // A poll that is under way may have been answered before the change.

function poll() {
  isBehind = isPolling;
  if (!isPolling && document.getElementById("poll")) htmx.trigger("#poll", "refresh");
}

onTold("changed", poll);

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "post") {
    // Before this window draws the answer, so that both draw at the same time.
    xhr.addEventListener("readystatechange", () => xhr.readyState === xhr.HEADERS_RECEIVED && tellOthers("changed"));
  } else if (requestConfig.elt.id === "poll") {
    isPolling = true;
    xhr.addEventListener("loadend", () => {
      isPolling = false;
      if (isBehind) setTimeout(poll);
    });
  }
});
