// Telling whether the table still looks as in the last frame that was sent.

import { draw } from "./orientation.js";

const SIDE = 320;
const CELL = 4; // pixels a side. Their mean has little noise, and a letter tile fills several.
const CHANGE = 10; // levels of one colour, in a cell's mean

const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true, alpha: false });

/** The camera's frame as a coarse grid of colours. */
export function glance() {
  draw(context, SIDE);
  const { width, height } = context.canvas;
  const { data } = context.getImageData(0, 0, width, height);
  const columns = Math.ceil(width / CELL);
  const sums = new Uint16Array(3 * columns * Math.ceil(height / CELL));
  for (let y = 0; y < height; y += 1) {
    const row = columns * Math.floor(y / CELL);
    for (let x = 0; x < width; x += 1) {
      const pixel = 4 * (y * width + x);
      const cell = 3 * (row + Math.floor(x / CELL));
      for (let colour = 0; colour < 3; colour += 1) sums[cell + colour] += data[pixel + colour];
    }
  }
  return { width, sums };
}

export const differ = (one, other) =>
  one.width !== other.width || one.sums.length !== other.sums.length || one.sums.some((sum, place) => Math.abs(sum - other.sums[place]) > CHANGE * CELL ** 2);
