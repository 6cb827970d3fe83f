// Decides whether a square is a card's marker, and which. Sixteen cells alone would match a shelf or
// a shirt now and then, so the border, the paper around it and the evenness of the cells count too.

import { CELLS, CODES } from "./codes.js";
import { grayAt } from "./gray.js";
import { projection } from "./squares.js";

// The least difference between the border and the paper, in gray levels.
const LEAST_CONTRAST = 16;
// On a scale from the border at 0 to the paper at 1:
const LEAST_GAP = 0.2; // between the darkest white cell and the lightest black one
const LEAST_WHITE = 0.55; // for the white cells' mean
const MOST_WHITE = 1.3;
// Blur mixes a cell with the four next to it. This much of their difference is given back.
const SHARPENING = 0.25;

// A tau of 1 corrects no cell.
AR.DICTIONARIES.GLIFOS = { nBits: (CELLS - 2) ** 2, tau: 1, codeList: CODES };
const detector = new AR.Detector({ dictionaryName: "GLIFOS" });

const range = (from, to) => Array.from({ length: to - from }, (_, at) => from + at);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

// Cells as [column, row]. The paper is the ring of cells outside the border, without its corners.
const ring = (low, high, along) => along.flatMap((at) => [[at, low], [at, high], [low, at], [high, at]]);
const INSIDE = range(1, CELLS - 1);
const INNER = INSIDE.flatMap((row) => INSIDE.map((column) => [column, row]));
const BORDER = ring(0, CELLS - 1, range(0, CELLS));
const PAPER = ring(-1, CELLS, range(0, CELLS));
// A finger may cover this many cells of the paper.
const MOST_COVERED = 4;

// The card's number and the marker's corners from its top left on, or null.
export function markerAt(image, square) {
  const lightness = lightnessIn(image, square);
  if (!lightness) return null;
  const cells = INNER.map((cell) => sharpened(lightness, cell));
  const threshold = thresholdOf(cells, BORDER.map((cell) => sharpened(lightness, cell)));
  if (threshold === null) return null;

  let bits = INSIDE.map((row) => INSIDE.map((column) => +(sharpened(lightness, [column, row]) > threshold)));
  const isWhite = ([column, row]) => bits[row - 1]?.[column - 1] === 1;
  if (!isPrinted(lightness, isWhite)) return null;
  for (let turns = 0; turns < 4; turns++, bits = detector.rotate(bits)) {
    const match = detector.dictionary.find(bits);
    if (match) return { card: match.id + 1, corners: detector.rotate2(square, 4 - turns) };
  }
  return null;
}

// A function from a cell to its lightness, from 0 like the border to 1 like the paper. It allows for
// light that falls off across the card. Null if there is no dark border on light paper.
function lightnessIn(image, square) {
  const project = projection(square);
  const grayOf = ([column, row]) => {
    const { x, y } = project((column + 0.5) / CELLS, (row + 0.5) / CELLS);
    return grayAt(image, x, y);
  };
  const paper = planeThrough(PAPER, PAPER.map(grayOf));
  const black = mean(BORDER.map((cell) => grayOf(cell) / paper(cell)));
  if (!PAPER.every((cell) => paper(cell) * (1 - black) >= LEAST_CONTRAST && paper(cell) > 0)) return null;
  return (cell) => (grayOf(cell) / paper(cell) - black) / (1 - black);
}

// By least squares, for cells that lie symmetrically around the marker's center.
function planeThrough(cells, values) {
  const center = (CELLS - 1) / 2;
  const slope = (axis) =>
    mean(cells.map((cell, at) => (cell[axis] - center) * values[at])) /
    mean(cells.map((cell) => (cell[axis] - center) ** 2));
  const [level, across, down] = [mean(values), slope(0), slope(1)];
  return ([column, row]) => level + across * (column - center) + down * (row - center);
}

function sharpened(lightness, [column, row]) {
  const own = lightness([column, row]);
  const around = [[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]];
  return own + SHARPENING * (own - mean(around.map(lightness)));
}

// The middle of the widest gap between the cells, or null if they are not plainly black or white.
function thresholdOf(cells, border) {
  const sorted = [...cells].sort((a, b) => a - b);
  const gaps = sorted.slice(1).map((value, at) => value - sorted[at]);
  const widest = gaps.indexOf(Math.max(...gaps));
  const lightestBlack = Math.max(sorted[widest], ...border);
  const darkestWhite = sorted[widest + 1];
  return darkestWhite - lightestBlack >= LEAST_GAP ? (darkestWhite + lightestBlack) / 2 : null;
}

// On a printed marker the white cells are paper, and no line runs between two cells of one color.
function isPrinted(lightness, isWhite) {
  const white = mean(INNER.filter(isWhite).map(lightness));
  if (white < LEAST_WHITE || white > MOST_WHITE) return false;
  if (PAPER.filter((cell) => lightness(cell) < 0.5).length > MOST_COVERED) return false;
  return INNER.every(([column, row]) =>
    [[1, 0], [0, 1], [-1, 0], [0, -1]].every(([across, down]) => {
      const [own, next] = [[column, row], [column + across, row + down]];
      if (isWhite(own) !== isWhite(next)) return true;
      const between = lightness([column + across / 2, row + down / 2]);
      return Math.abs(between - (lightness(own) + lightness(next)) / 2) < 0.3;
    }),
  );
}
