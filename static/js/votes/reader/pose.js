// How a card is held, from the corners of its marker.

import { HEXAGON_RADIUS, markerTurn } from "./codes.js";
import { projection } from "./squares.js";

// A card that is turned further than this from an edge is between two. The next edge is at 60°.
const MOST_OFF_EDGE = 23;
// Seen from the side, a card that leans back looks turned, by 18° at the side of a 70° view. The line
// across it that is level hardly changes, since the camera is at about the cards' height. So that
// line counts for most of the angle, and the line that looks upright for the rest.
const UPRIGHT_SHARE = 0.25;
// If the two lines disagree by more than this, the card is too slanted to tell.
const MOST_SKEW = 40;

const DEGREE = Math.PI / 180;

// The shorter way from one angle to another, from -180 to 180 degrees.
const angleBetween = (from, to) => to - from - 360 * Math.round((to - from) / 360);

export function poseOf({ card, corners }) {
  const project = projection(corners);
  const [left, right, top, bottom] = [
    project(0, 0.5),
    project(1, 0.5),
    project(0.5, 0),
    project(0.5, 1),
  ];
  const byLevel = Math.atan2(left.y - right.y, bottom.y - top.y) / DEGREE;
  const byUpright = Math.atan2(bottom.x - top.x, right.x - left.x) / DEGREE;
  const skew = angleBetween(byLevel, byUpright);
  const turn = (byLevel + UPRIGHT_SHARE * skew + markerTurn(card) + 360) % 360;
  const nearest = Math.round(turn / 60);
  const isClear = Math.abs(turn - nearest * 60) <= MOST_OFF_EDGE && Math.abs(skew) <= MOST_SKEW;
  const hexagon = [0, 60, 120, 180, 240, 300].map((angle) =>
    project(
      0.5 + HEXAGON_RADIUS * Math.cos(angle * DEGREE),
      0.5 + HEXAGON_RADIUS * Math.sin(angle * DEGREE),
    ),
  );
  return { edge: isClear ? nearest % 6 : null, turn, hexagon };
}
