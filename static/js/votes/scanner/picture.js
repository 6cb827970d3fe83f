// The camera's picture, with an outline around each card in it. It outlives a redrawn screen.

import { countedCards } from "./ballot.js";

const SVG = "http://www.w3.org/2000/svg";
const outlines = document.createElementNS(SVG, "svg");

export const video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });

export async function showPicture(stream) {
  video.srcObject = stream;
  document.getElementById("camera-picture")?.replaceChildren(video, outlines);
  await video.play();
}

export function dropPicture() {
  video.srcObject = null;
  outlines.replaceChildren();
}

export function outline(sightings) {
  const { videoWidth: width, videoHeight: height } = video;
  const counted = countedCards();
  const polygons = sightings.map(({ card, outline: corners }) => {
    const polygon = document.createElementNS(SVG, "polygon");
    polygon.setAttribute("points", corners.map(([x, y]) => [x * width, y * height]).join(" "));
    polygon.classList.toggle("is-counted", counted.includes(card));
    return polygon;
  });
  outlines.setAttribute("viewBox", `0 0 ${width} ${height}`);
  outlines.replaceChildren(...polygons);
}

document.addEventListener("htmx:afterSettle", () => {
  if (!video.srcObject || video.isConnected) return;
  // Stopping the scan interrupts a start that is under way.
  showPicture(video.srcObject).catch(() => {});
});
