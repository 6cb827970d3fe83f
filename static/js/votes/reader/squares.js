// Finds dark four-cornered shapes, which may be markers. A square is its corners, clockwise.

import { CELLS } from "./codes.js";
import { darkPixels, grayAt } from "./gray.js";

const SHORTEST_SIDE = 8;
// How far an outline may stray from four straight sides, as a share of its length.
const STRAY = 0.05;
const POINTS_PER_SIDE = 8;
const STEPS_ACROSS = 8;

const detector = new AR.Detector();

export function squaresIn(image) {
  const squares = [];
  eachOutline(darkPixels(image), (outline) => {
    if (outline.length < 3 * SHORTEST_SIDE) return;
    squares.push(...detector.findCandidates([outline], 0, STRAY, SHORTEST_SIDE));
  });
  const atPixelCenter = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });
  return detector.clockwiseCorners(squares).map((square) => square.map(atPixelCenter));
}

// Like CV.findContours, but it neither copies the image nor keeps every outline until the end, which
// costs a frame more than all else. Following a border marks its pixels, with 2 or -2.
function eachOutline({ width, data }, visit) {
  const deltas = CV.neighborhoodDeltas(width);
  for (let at = width; at < data.length - width; at++) {
    if (data[at] <= 0) continue;
    const isOuter = data[at] === 1 && data[at - 1] === 0;
    if (!isOuter && data[at + 1] !== 0) continue;
    const start = { x: at % width, y: Math.floor(at / width) };
    const outline = CV.borderFollowing(data, at, 2, start, !isOuter, deltas);
    if (isOuter) visit(outline);
  }
}

export const scaled = (square, factor) =>
  square.map(({ x, y }) => ({ x: x * factor, y: y * factor }));

export const sideOf = (square) => CV.perimeter(square) / 4;

// Maps a point of the marker, where its sides run from 0 to 1, to the image.
export function projection(square) {
  const m = CV.square2quad(square);
  return (u, v) => {
    const w = m[6] * u + m[7] * v + m[8];
    return { x: (m[0] * u + m[1] * v + m[2]) / w, y: (m[3] * u + m[4] * v + m[5]) / w };
  };
}

// Moves each side onto the step from black to white, to a fraction of a pixel. Blur rounds the
// corners of an outline, and a far marker's cells are only two or three pixels wide.
// Null if a side has no such step.
export function fitted(image, square) {
  const reach = (0.8 * sideOf(square)) / CELLS;
  const sides = square.map((corner, at) => fittedSide(image, corner, square[(at + 1) % 4], reach));
  if (sides.includes(null)) return null;
  const corners = sides.map((side, at) => crossing(sides[(at + 3) % 4], side));
  return corners.every(({ x, y }) => Number.isFinite(x + y)) && CV.isContourConvex(corners)
    ? corners
    : null;
}

function fittedSide(image, from, to, reach) {
  const along = { x: to.x - from.x, y: to.y - from.y };
  const length = Math.hypot(along.x, along.y);
  const out = { x: (along.y / length) * reach, y: (-along.x / length) * reach };
  const pointAt = (t, offset) => ({
    x: from.x + along.x * t + out.x * offset,
    y: from.y + along.y * t + out.y * offset,
  });

  // A least-squares line through the steps, each weighted by its height.
  let sum = 0,
    sumT = 0,
    sumTT = 0,
    sumOffset = 0,
    sumTOffset = 0,
    found = 0;
  for (let point = 0; point < POINTS_PER_SIDE; point++) {
    const t = 0.15 + (0.7 * point) / (POINTS_PER_SIDE - 1);
    const { weight, offset } = stepAcross(image, pointAt(t, 0), out);
    if (weight) found++;
    sum += weight;
    sumT += weight * t;
    sumTT += weight * t * t;
    sumOffset += weight * offset;
    sumTOffset += weight * t * offset;
  }
  if (found < POINTS_PER_SIDE - 2) return null;
  const slope = (sum * sumTOffset - sumT * sumOffset) / (sum * sumTT - sumT * sumT);
  const start = (sumOffset - slope * sumT) / sum;
  return [pointAt(0, start), pointAt(1, start + slope)];
}

// Where the image gets lighter most quickly, from -1 to 1 times `out` away from the point.
function stepAcross(image, { x, y }, out) {
  let weight = 0,
    moment = 0;
  let before = grayAt(image, x - out.x, y - out.y);
  for (let step = 1; step <= STEPS_ACROSS; step++) {
    const offset = (2 * step) / STEPS_ACROSS - 1;
    const gray = grayAt(image, x + out.x * offset, y + out.y * offset);
    const rise = Math.max(gray - before, 0) ** 2;
    weight += rise;
    moment += rise * (offset - 1 / STEPS_ACROSS);
    before = gray;
  }
  return { weight, offset: weight && moment / weight };
}

function crossing([a, b], [c, d]) {
  const t =
    ((c.x - a.x) * (d.y - c.y) - (c.y - a.y) * (d.x - c.x)) /
    ((b.x - a.x) * (d.y - c.y) - (b.y - a.y) * (d.x - c.x));
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
}
