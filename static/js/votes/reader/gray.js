// Gray images: js-aruco2's CV.Image, with a byte for each pixel.

import { pixelsOf } from "./pixels.js";

// In these formats, a frame starts with its gray image.
const GRAY_FIRST = ["I420", "I422", "I444", "NV12"];

// A pixel is dark if it is this many gray levels below the mean of a square window around it.
const DARKER_BY = 7;
const RADIUS = 7;

// Of a VideoFrame, an ImageBitmap or ImageData.
export async function grayOf(picture) {
  if (GRAY_FIRST.includes(picture.format)) {
    const { width, height } = picture.visibleRect;
    const planes = new Uint8Array(picture.allocationSize());
    await picture.copyTo(planes);
    return new CV.Image(width, height, planes.subarray(0, width * height));
  }
  const pixels =
    picture instanceof ImageData ? picture : pixelsOf(picture, new OffscreenCanvas(1, 1));
  return CV.grayscale(pixels, new CV.Image(0, 0, new Uint8Array(pixels.width * pixels.height)));
}

export function halved({ width, height, data }) {
  const [columns, rows] = [width >> 1, height >> 1];
  const half = new Uint8Array(columns * rows);
  for (let y = 0, to = 0; y < rows; y++) {
    for (let x = 0, at = 2 * y * width; x < columns; x++, at += 2) {
      half[to++] = (data[at] + data[at + 1] + data[at + width] + data[at + width + 1] + 2) >> 2;
    }
  }
  return new CV.Image(columns, rows, half);
}

// 1 for each dark pixel, and 0 all around the rim. Unlike with CV.adaptiveThreshold, a pixel's four
// neighbors count too: otherwise a camera's noise makes thousands of specks, each with an outline.
export function darkPixels({ width, height, data }) {
  const dark = new Int8Array(width * height);
  const startOfRow = (y) => Math.min(Math.max(y, 0), height - 1) * width;
  // The sum of each column over the window's rows. The first and the last are repeated outwards.
  const padded = new Int32Array(width + 2 * RADIUS);
  const sums = padded.subarray(RADIUS, RADIUS + width);
  for (let y = -RADIUS; y <= RADIUS; y++) {
    for (let x = 0, row = startOfRow(y); x < width; x++) sums[x] += data[row + x];
  }
  for (let y = 1; y < height - 1; y++) {
    moveDown(sums, data, startOfRow(y + RADIUS), startOfRow(y - RADIUS - 1));
    padded.fill(sums[0], 0, RADIUS).fill(sums[width - 1], RADIUS + width);
    markRow(dark, data, y * width, width, padded);
  }
  return new CV.Image(width, height, dark);
}

function moveDown(sums, data, entering, leaving) {
  for (let x = 0; x < sums.length; x++) sums[x] += data[entering + x] - data[leaving + x];
}

function markRow(dark, data, start, width, sums) {
  const span = 2 * RADIUS + 1;
  const area = span * span;
  let limit = -DARKER_BY * area;
  for (let x = 0; x < span; x++) limit += sums[x];
  let left = data[start],
    own = data[start + 1];
  for (let x = 0, at = start + 1; x < width - 2; x++, at++) {
    limit = (limit + sums[x + span] - sums[x]) | 0;
    const right = data[at + 1];
    const five = left + own + right + data[at - width] + data[at + width];
    // The sign bit, since a branch on noise is slow.
    dark[at] = (Math.imul(five, area) - Math.imul(5, limit)) >>> 31;
    left = own;
    own = right;
  }
}

// Interpolated. The first pixel's center is at 0.5, 0.5.
export function grayAt({ width, height, data }, x, y) {
  const column = Math.min(Math.max(x - 0.5, 0), width - 1.001);
  const row = Math.min(Math.max(y - 0.5, 0), height - 1.001);
  const right = column - (column | 0);
  const down = row - (row | 0);
  const at = (row | 0) * width + (column | 0);
  const above = data[at] + (data[at + 1] - data[at]) * right;
  const below = data[at + width] + (data[at + width + 1] - data[at + width]) * right;
  return above + (below - above) * down;
}
