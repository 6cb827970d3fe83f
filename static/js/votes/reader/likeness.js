// Compares a square, point by point, with a printed marker. A window or a shelf may have a marker's
// cells by chance, but it has bars between them, uneven grays or a frame of another width.

import { CELLS } from "./codes.js";

const LEAST_LIKENESS = 0.85;
// How much darker it may be between two white cells than in them, where toner to paper is 1.
const DARKEST_JOINTS = 0.2;

const NEXT_CELLS = [
  [1, 0],
  [0, 1],
];
const POINTS_PER_CELL = 4;
const POINTS = Array.from(
  { length: CELLS * POINTS_PER_CELL },
  (_, at) => (at + 0.5) / POINTS_PER_CELL,
);
// Standard deviations, in cells: from a near card in focus to the furthest that can be read.
const BLURS = [0.08, 0.2, 0.32, 0.45];

// For each blur and each point along a side, the share that each cell has in it. The logistic curve
// is close to a Gaussian blur's step.
const SHARES = BLURS.map((blur) => {
  const step = (distance) => 1 / (1 + Math.exp((-1.7 * distance) / blur));
  const sharesIn = (point) =>
    Array.from({ length: CELLS }, (_, cell) => step(point - cell) - step(point - cell - 1));
  return POINTS.map(sharesIn);
});

// `bits` are the rows of the inner cells, with 1 for white.
export const looksPrinted = (lightness, bits) =>
  !hasBars(lightness, bits) && likeness(lightness, bits) >= LEAST_LIKENESS;

function hasBars(lightness, bits) {
  let joints = 0,
    darkness = 0;
  for (const [row, cells] of bits.entries()) {
    for (const [column, isWhite] of cells.entries()) {
      for (const [across, down] of NEXT_CELLS) {
        if (!isWhite || !bits[row + down]?.[column + across]) continue;
        const along = (share) => lightness(column + 1.5 + share * across, row + 1.5 + share * down);
        joints++;
        darkness += (along(0) + along(1)) / 2 - along(0.5);
      }
    }
  }
  return darkness > DARKEST_JOINTS * joints;
}

// The correlation, up to 1, with a marker of these cells at the blur that fits best.
function likeness(lightness, bits) {
  const seen = new Float64Array(POINTS.length ** 2);
  let at = 0;
  for (const y of POINTS) for (const x of POINTS) seen[at++] = lightness(x, y);
  const border = Array(CELLS).fill(1);
  const toner = [border, ...bits.map((row) => [1, ...row.map((bit) => 1 - bit), 1]), border];
  return Math.max(...SHARES.map((shares) => correlation(seen, blurred(toner, shares))));
}

function blurred(toner, shares) {
  const columns = shares.map((share) => toner.map((row) => dot(share, row)));
  const points = new Float64Array(POINTS.length ** 2);
  let at = 0;
  for (const share of shares) for (const column of columns) points[at++] = 1 - dot(share, column);
  return points;
}

function dot(a, b) {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

function correlation(a, b) {
  let sumA = 0,
    sumB = 0,
    sumAA = 0,
    sumBB = 0,
    sumAB = 0;
  for (let at = 0; at < a.length; at++) {
    sumA += a[at];
    sumB += b[at];
    sumAA += a[at] * a[at];
    sumBB += b[at] * b[at];
    sumAB += a[at] * b[at];
  }
  const n = a.length;
  return (n * sumAB - sumA * sumB) / Math.sqrt((n * sumAA - sumA ** 2) * (n * sumBB - sumB ** 2));
}
