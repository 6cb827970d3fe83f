// Finds the cards in a gray image. The search has a fixed window, so it is repeated at half the size,
// and half of that, for cards that are near or blurred.

import { halved } from "./gray.js";
import { markerAt } from "./marker.js";
import { poseOf } from "./pose.js";
import { fitted, scaled, sideOf, squaresIn } from "./squares.js";

// A larger image is searched from half its size on, which keeps a photo within a phone's memory.
const MOST_PIXELS_SEARCHED = 4_300_000;
const SMALLEST_IMAGE = 120;
// A marker is read at the size where its side is shorter than this: halving averages noise away.
const LONGEST_SIDE_READ = 64;

export function sightingsIn(image) {
  const levels = [image];
  while (Math.min(levels.at(-1).width, levels.at(-1).height) >= 2 * SMALLEST_IMAGE) {
    levels.push(halved(levels.at(-1)));
  }
  const markers = [];
  levels.forEach((level, halvings) => {
    if (level.width * level.height > MOST_PIXELS_SEARCHED) return;
    for (const found of squaresIn(level)) {
      const square = scaled(found, 2 ** halvings);
      if (markers.some(({ corners }) => isAtCenterOf(corners, square))) continue;
      const marker = readSquare(levels, square);
      if (marker) markers.push(marker);
    }
  });
  return markers.map((marker) => {
    const { edge, turn, hexagon } = poseOf(marker);
    const outline = hexagon.map(({ x, y }) => [x / image.width, y / image.height]);
    return { card: marker.card, edge, turn, outline };
  });
}

function readSquare(levels, square) {
  const wanted = Math.ceil(Math.log2(sideOf(square) / LONGEST_SIDE_READ));
  const halvings = Math.min(Math.max(wanted, 0), levels.length - 1);
  const level = levels[halvings];
  const rough = fitted(level, scaled(square, 2 ** -halvings));
  const exact = rough && fitted(level, rough);
  const marker = exact && markerAt(level, exact);
  return marker && { card: marker.card, corners: scaled(marker.corners, 2 ** halvings) };
}

function isAtCenterOf(corners, square) {
  const x = (corners[0].x + corners[2].x - square[0].x - square[2].x) / 2;
  const y = (corners[0].y + corners[2].y - square[0].y - square[2].y) / 2;
  return Math.hypot(x, y) < sideOf(corners) / 2;
}
