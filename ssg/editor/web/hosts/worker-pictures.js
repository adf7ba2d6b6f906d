// Prepares a picture with a canvas, as native/rasters.py does with Pillow.

/** Pixels and quality. A photograph takes the first that keeps it within the budget, or else the last. */
const STEPS = [
  [3e6, 0.78],
  [2.4e6, 0.66],
  [1.92e6, 0.55],
  [1.47e6, 0.45],
];
const BUDGET = 240_000;
/** A drawing or a screenshot is seldom larger than this, so an opaque picture that is counts as a photograph. */
const LARGEST_DRAWING = 1_500_000;
const SAMPLED_PIXELS = 40_000;
const LOSSLESS = /** @type {Record<string, string>} */ ({
  "\x89PNG": "image/png",
  GIF8: "image/gif",
  RIFF: "image/webp",
});

/** Upright, and no larger than it was. @param {ImageBitmap} bitmap @param {number} pixels */
function canvasOf(bitmap, pixels) {
  const scale = Math.min(1, Math.sqrt(pixels / (bitmap.width * bitmap.height)));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(width, height).getContext("2d")
  );
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, width, height);
  return context;
}

/** What it needs behind it. @param {ImageBitmap} bitmap @returns {string | undefined} nothing if it is opaque */
function groundFor(bitmap) {
  const context = canvasOf(bitmap, SAMPLED_PIXELS);
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  let [light, covered, isOpaque] = [0, 0, true];
  for (let at = 0; at < data.length; at += 4) {
    isOpaque &&= data[at + 3] === 255;
    if (!data[at + 3]) continue;
    covered++;
    light += 0.299 * data[at] + 0.587 * data[at + 1] + 0.114 * data[at + 2];
  }
  if (!isOpaque) return light / covered > 225 ? "dark" : light / covered < 110 ? "light" : "";
}

/** @param {OffscreenCanvas} canvas @param {number} quality @param {string} otherwise for a browser that cannot write WebP */
async function encoded(canvas, quality, otherwise) {
  const blob = await canvas.convertToBlob({ type: "image/webp", quality });
  return blob.type === "image/webp" ? blob : canvas.convertToBlob({ type: otherwise, quality });
}

/** Rejects if the browser cannot read it. @param {Bytes} bytes @param {boolean} keepsPixels */
export async function preparePicture(bytes, keepsPixels) {
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const [type, ground] = [LOSSLESS[String.fromCharCode(...bytes.subarray(0, 4))], groundFor(bitmap)];
  const isDrawing = type === "image/gif" || ground !== undefined || bytes.length <= LARGEST_DRAWING;
  let { width, height } = bitmap;
  let blob = type && (keepsPixels || isDrawing) ? new Blob([bytes], { type }) : undefined;
  const isOriginal = !!blob;
  for (const [pixels, quality] of isOriginal ? [] : keepsPixels ? [[width * height, 0.92]] : STEPS) {
    const { canvas } = canvasOf(bitmap, pixels);
    ({ width, height } = canvas);
    blob = await encoded(canvas, quality, ground === undefined ? "image/jpeg" : "image/png");
    if (blob.size <= BUDGET) break;
  }
  bitmap.close();
  const made = /** @type {Blob} */ (blob);
  return {
    bytes: new Uint8Array(await made.arrayBuffer()),
    type: made.type,
    width,
    height,
    ground: ground ?? "",
    isOriginal,
  };
}
