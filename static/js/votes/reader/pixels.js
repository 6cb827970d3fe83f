// Gets the pixels out of a picture.

// An iPhone's canvas holds no more than 4096 × 4096.
const LONGEST_SIDE = 4096;

// The ImageData of an ImageBitmap or a VideoFrame.
export function pixelsOf(picture, canvas) {
  const width = picture.displayWidth ?? picture.width;
  const height = picture.displayHeight ?? picture.height;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "high";
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const pixels = context.getImageData(0, 0, canvas.width, canvas.height);
  // Frees the canvas's memory now. Safari would keep it.
  canvas.width = canvas.height = 0;
  return pixels;
}
