// A route as a line in map coordinates, measured so that it can be played.

/** @import {AnswerRoute} from "./schema.js" */
/** @import {Point} from "./viewport.js" */
import { apart } from "./viewport.js";

export class Route {
  /** The ends and corners; linked says that a link leads to one. @type {(Point & {linked: boolean})[]} */
  points;
  /** How far along the route each of them lies, in cells. A link has no length. @type {number[]} */
  along = [];
  /** Moments on the answer's clock, and how far along the robot is at each. */
  #moments;
  #reached;

  /**
   * @param {AnswerRoute} route
   * @param {number} index its place in the answer
   */
  constructor(route, index) {
    const linked = new Set(route.linked);
    this.index = index;
    this.name = route.name ?? "";
    this.groups = route.groups;
    this.robot = route.robot;
    /** Routes with one number are drawn alike. It depends on which others are shown. */
    this.colour = 0;
    this.stops = route.stops ?? [];
    this.begin = route.begin;
    this.end = route.end;
    this.points = route.line.map(([x, y], i) => ({ x, y, linked: linked.has(i) }));
    this.length = 0;
    for (const [i, point] of this.points.entries()) {
      if (i > 0 && !point.linked) this.length += apart(this.points[i - 1], point);
      this.along.push(this.length);
    }
    this.#moments = [this.begin, ...this.stops.flatMap(({ arrive, leave }) => [arrive, leave]), this.end];
    this.#reached = [0, ...this.stops.flatMap(({ along }) => [along, along]), this.length];
  }

  /**
   * Returns how far along the robot is, at a steady pace between its stops.
   * @param {number} moment
   */
  walkedBy(moment) {
    const i = lastAtMost(this.#moments, moment);
    if (i < 0) return 0;
    if (i === this.#moments.length - 1) return this.length;
    const share = (moment - this.#moments[i]) / (this.#moments[i + 1] - this.#moments[i]);
    return this.#reached[i] + share * (this.#reached[i + 1] - this.#reached[i]);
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
    return { x: from.x + dx * share, y: from.y + dy * share, heading: Math.atan2(dy, dx), corner, linked: false };
  }
}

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
