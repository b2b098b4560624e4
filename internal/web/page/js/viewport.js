// Which part of the map is on screen. Map coordinates put the centre of cell x,y
// at x,y; screen coordinates are CSS pixels from the canvas's corner.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const maxScale = 96;

export class Viewport {
  width = 1;
  height = 1;
  /** Pixels a cell. */
  scale = 1;
  /** The point of the map in the middle of the screen. */
  centre = { x: 0, y: 0 };
  /** Whether the user has left the view as fit() set it. */
  fitted = true;
  #map = { width: 1, height: 1 };

  /** @param {{width: number, height: number}} [map] */
  fit(map = this.#map) {
    this.#map = { width: map.width, height: map.height };
    this.scale = this.#fitScale();
    this.centre = { x: (map.width - 1) / 2, y: (map.height - 1) / 2 };
    this.fitted = true;
  }

  #fitScale() {
    const room = 0.92 * Math.min(this.width / this.#map.width, this.height / this.#map.height);
    return Math.min(room, maxScale);
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    if (this.fitted) this.fit();
  }

  /** @param {Point} p */
  toScreen({ x, y }) {
    const { centre, scale } = this;
    return { x: (x - centre.x) * scale + this.width / 2, y: (y - centre.y) * scale + this.height / 2 };
  }

  /** @param {Point} p */
  toMap({ x, y }) {
    const { centre, scale } = this;
    return { x: (x - this.width / 2) / scale + centre.x, y: (y - this.height / 2) / scale + centre.y };
  }

  /**
   * Returns the part of the map that is on screen or within margin pixels of it.
   * @param {number} [margin]
   * @returns {Box}
   */
  visible(margin = 0) {
    const from = this.toMap({ x: -margin, y: -margin });
    const to = this.toMap({ x: this.width + margin, y: this.height + margin });
    return { left: from.x, top: from.y, right: to.x, bottom: to.y };
  }

  /**
   * Moves the map by this many pixels, but never off the screen.
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.centre = {
      x: clamp(this.centre.x - dx / this.scale, -0.5, this.#map.width - 0.5),
      y: clamp(this.centre.y - dy / this.scale, -0.5, this.#map.height - 0.5),
    };
    this.fitted = false;
  }

  /**
   * @param {number} factor
   * @param {Point} [about] the point of the screen that stays still
   */
  zoom(factor, about = { x: this.width / 2, y: this.height / 2 }) {
    const held = this.toMap(about);
    this.scale = clamp(this.scale * factor, this.#fitScale() / 2, maxScale);
    const moved = this.toScreen(held);
    this.pan(about.x - moved.x, about.y - moved.y);
  }

  /**
   * Pans just enough to show a point of the map.
   * @param {Point} p
   */
  reveal(p) {
    const { x, y } = this.toScreen(p);
    const edge = 16;
    const dx = clamp(x, edge, this.width - edge) - x;
    const dy = clamp(y, edge, this.height - edge) - y;
    if (dx || dy) this.pan(dx, dy);
  }
}

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(box: Box, p: Point) => boolean} */
export const holds = (box, { x, y }) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** @type {(a: Point, b: Point) => number} */
export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
