// Gray images: js-aruco2's CV.Image, with a byte for each pixel.

import { pixelsOf } from "./pixels.js";

// In these formats, a frame starts with its gray image.
const GRAY_FIRST = ["I420", "I422", "I444", "NV12"];

export const newImage = (width, height) => new CV.Image(width, height, new Uint8Array(width * height));

// Of a VideoFrame, an ImageBitmap or ImageData.
export async function grayOf(picture) {
  if (GRAY_FIRST.includes(picture.format)) {
    const { width, height } = picture.visibleRect;
    const planes = new Uint8Array(picture.allocationSize());
    await picture.copyTo(planes);
    return new CV.Image(width, height, planes.subarray(0, width * height));
  }
  const pixels = picture instanceof ImageData ? picture : pixelsOf(picture, new OffscreenCanvas(1, 1));
  return CV.grayscale(pixels, newImage(pixels.width, pixels.height));
}

export function halved({ width, height, data }) {
  const half = newImage(width >> 1, height >> 1);
  for (let y = 0, to = 0; y < half.height; y++) {
    for (let x = 0, at = 2 * y * width; x < half.width; x++, at += 2) {
      half.data[to++] = (data[at] + data[at + 1] + data[at + width] + data[at + width + 1] + 2) >> 2;
    }
  }
  return half;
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
