// A route as a line in map coordinates, measured so that it can be played.

/** @import {Point} from "./viewport.js" */
import { apart } from "./viewport.js";

export class Route {
  /** The ends and corners. @type {Point[]} */
  points = [];
  /** How far along the route each of them lies, in cells. @type {number[]} */
  along = [];

  /** @param {number[][]} pairs every x,y in order */
  constructor(pairs) {
    let walked = 0;
    pairs.forEach(([x, y], i) => {
      if (i > 0 && i < pairs.length - 1 && straight(pairs[i - 1], pairs[i], pairs[i + 1])) return;
      const last = this.points.at(-1);
      walked += last ? apart(last, { x, y }) : 0;
      this.points.push({ x, y });
      this.along.push(walked);
    });
    this.length = walked;
  }

  /**
   * Returns the place this far along, the heading there, and the corner before it.
   * @param {number} distance in cells
   */
  at(distance) {
    const { points, along } = this;
    const corner = Math.max(Math.min(lastAtMost(along, distance), points.length - 2), 0);
    const [from, to = from] = points.slice(corner, corner + 2);
    const share = Math.min((distance - along[corner]) / (apart(from, to) || 1), 1);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    return { x: from.x + dx * share, y: from.y + dy * share, heading: Math.atan2(dy, dx), corner };
  }
}

/** @type {(a: number[], b: number[], c: number[]) => boolean} */
const straight = (a, b, c) => b[0] - a[0] === c[0] - b[0] && b[1] - a[1] === c[1] - b[1];

/**
 * Returns the index of the last value that is at most limit, or -1.
 * @param {number[]} rising
 * @param {number} limit
 */
export function lastAtMost(rising, limit) {
  let [low, high] = [-1, rising.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (rising[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
