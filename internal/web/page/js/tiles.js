// A picture with one pixel a cell, cut into tiles that are drawn on demand. Panning
// and zooming then cost a few drawImage calls, a stroke of the brush repaints one
// tile, and no canvas passes a browser's size limit.

/** @import {Box, Viewport} from "./viewport.js" */
import { make } from "./dom.js";

const side = 512;

export class Tiles {
  /** @type {Map<string, HTMLCanvasElement>} */
  #drawn = new Map();

  /**
   * @param {{width: number, height: number}} size
   * @param {Uint8Array} cells row by row
   * @param {Uint32Array} palette the pixel for each value of a cell
   */
  constructor({ width, height }, cells, palette) {
    this.width = width;
    this.height = height;
    this.cells = cells;
    this.palette = palette;
  }

  /** @param {Box} box cells that have changed */
  forget(box) {
    for (const [left, top] of this.#corners(box)) this.#drawn.delete(`${left},${top}`);
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Viewport} viewport
   */
  draw(pen, viewport) {
    const density = pen.getTransform().a;
    // Edges snap to the display's pixels, or seams would show between tiles.
    const snap = (/** @type {number} */ v) => Math.round(v * density) / density;
    pen.imageSmoothingEnabled = viewport.scale * density < 2;
    pen.imageSmoothingQuality = "medium";
    for (const [left, top] of this.#corners(viewport.visible(viewport.scale))) {
      const tile = this.#tile(left, top);
      const from = viewport.toScreen({ x: left - 0.5, y: top - 0.5 });
      const to = viewport.toScreen({ x: left + tile.width - 0.5, y: top + tile.height - 0.5 });
      const [x, y] = [snap(from.x), snap(from.y)];
      pen.drawImage(tile, x, y, Math.max(snap(to.x) - x, 1), Math.max(snap(to.y) - y, 1));
    }
  }

  /** @param {Box} box */
  *#corners(box) {
    const first = (/** @type {number} */ v) => Math.max(Math.floor(v / side), 0) * side;
    for (let top = first(box.top); top <= box.bottom && top < this.height; top += side) {
      for (let left = first(box.left); left <= box.right && left < this.width; left += side) yield [left, top];
    }
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  #tile(left, top) {
    const known = this.#drawn.get(`${left},${top}`);
    if (known) return known;
    const { cells, palette } = this;
    const width = Math.min(side, this.width - left);
    const height = Math.min(side, this.height - top);
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let y = 0; y < height; y++) {
      const row = (top + y) * this.width + left;
      for (let x = 0; x < width; x++) pixels[y * width + x] = palette[cells[row + x]];
    }
    const tile = make("canvas", { width, height });
    tile.getContext("2d")?.putImageData(image, 0, 0);
    this.#drawn.set(`${left},${top}`, tile);
    return tile;
  }
}

/**
 * Returns a palette for Tiles.
 * @param {(value: number) => string | undefined} colourOf a CSS colour, or none for a clear pixel
 */
export function paletteOf(colourOf) {
  const pen = new OffscreenCanvas(256, 1).getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  for (let value = 0; value < 256; value++) {
    pen.fillStyle = colourOf(value) ?? "transparent";
    pen.fillRect(value, 0, 1, 1);
  }
  return new Uint32Array(pen.getImageData(0, 0, 256, 1).data.buffer);
}
