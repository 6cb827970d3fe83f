// Decides whether a square is a card's marker, and which.

import { CELLS, CODES } from "./codes.js";
import { grayAt } from "./gray.js";
import { looksPrinted } from "./likeness.js";
import { projection } from "./squares.js";

// The least difference between the border and the paper, in gray levels.
const LEAST_CONTRAST = 12;
// Blur mixes a cell with the four next to it. Its difference from them is added this many times.
const SHARPENING = 1.5;

// From cells to their card. One cell may be wrong, through glare or blur. AR.Dictionary would compare
// each square with every marker, which takes a third of a frame's time.
const WRONG_CELL = [0, ...Array.from({ length: (CELLS - 2) ** 2 }, (_, at) => 1 << at)];
const CARDS = new Map(
  CODES.flatMap((code, at) => WRONG_CELL.map((wrong) => [code ^ wrong, at + 1])),
);

const detector = new AR.Detector();

// Cells by their centers, where the marker runs from 0 to CELLS. The paper is the ring of cells
// around the border.
const SIDE = Array.from({ length: CELLS }, (_, at) => at + 0.5);
const INSIDE = SIDE.slice(1, -1);
const ring = (low, high) =>
  SIDE.flatMap((at) => [
    [at, low],
    [at, high],
    [low, at],
    [high, at],
  ]);
const BORDER = ring(0.5, CELLS - 0.5);
const PAPER = ring(-0.5, CELLS + 0.5);

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const codeOf = (rows) =>
  rows.reduce((above, row) => row.reduce((code, bit) => 2 * code + bit, above), 0);

// The card's number and the marker's corners from its top left on, or null.
export function markerAt(image, square) {
  const lightness = lightnessIn(image, square);
  if (!lightness) return null;
  const seen = bitsOf(lightness);
  for (let turns = 0, bits = seen; turns < 4; turns++, bits = detector.rotate(bits)) {
    const card = CARDS.get(codeOf(bits));
    if (card && looksPrinted(lightness, seen))
      return { card, corners: detector.rotate2(square, 4 - turns) };
  }
  return null;
}

// A function from a point of the marker to its lightness, from 0 like the border to 1 like the paper.
// It allows for light that falls off across the card. Null if there is no dark border on light paper.
function lightnessIn(image, square) {
  const project = projection(square);
  const gray = (across, down) => {
    const { x, y } = project(across / CELLS, down / CELLS);
    return grayAt(image, x, y);
  };
  const paper = paperPlane(PAPER.map(([x, y]) => gray(x, y)));
  const black = mean(BORDER.map(([x, y]) => gray(x, y) / paper(x, y)));
  const darkestPaper = Math.min(...PAPER.map(([x, y]) => paper(x, y)));
  if (darkestPaper <= 0 || darkestPaper * (1 - black) < LEAST_CONTRAST) return null;
  return (x, y) => (gray(x, y) / paper(x, y) - black) / (1 - black);
}

// The plane through the paper's grays, by least squares.
function paperPlane(grays) {
  const center = CELLS / 2;
  const slope = (axis) =>
    mean(PAPER.map((cell, at) => (cell[axis] - center) * grays[at])) /
    mean(PAPER.map((cell) => (cell[axis] - center) ** 2));
  const [level, across, down] = [mean(grays), slope(0), slope(1)];
  return (x, y) => level + across * (x - center) + down * (y - center);
}

// The rows of the inner cells, with 1 for white.
function bitsOf(lightness) {
  const sharpened = (x, y) => {
    const around =
      lightness(x - 1, y) + lightness(x + 1, y) + lightness(x, y - 1) + lightness(x, y + 1);
    return (1 + SHARPENING) * lightness(x, y) - (SHARPENING * around) / 4;
  };
  const rows = INSIDE.map((y) => INSIDE.map((x) => sharpened(x, y)));
  const cells = rows.flat();
  const halfway = (guess) =>
    (mean(cells.filter((cell) => cell > guess)) + mean(cells.filter((cell) => cell <= guess))) / 2;
  const threshold = halfway(halfway(mean(cells)));
  return rows.map((row) => row.map((cell) => Number(cell > threshold)));
}
