// A map as the server read it, and the user's way of naming places on it.

/** @import {View} from "./schema.js" */
/** @import {Point} from "./viewport.js" */
import { fromBase64 } from "./base64.js";

/** A cell's low three bits. */
export const kind = { free: 0, blocked: 1, unknown: 2, keepOut: 3, margin: 4, shelf: 5 };
export const kindBits = 7;
/** A cell's thin walls, as in a maze drawing. */
export const wallRight = 8;
export const wallBelow = 16;

/** An arrow is 1 more than its place here, and 0 is none. */
export const headings = ["east", "south", "west", "north"];

/** @typedef {{height: number, resolution: number, origin?: Point}} Frame all that decides how places are spelt */

/** @type {(pair: number[]) => Point} */
export const pointOf = ([x, y]) => ({ x, y });
/** @type {(a: Point | undefined, b: Point) => boolean} */
export const same = (a, b) => a?.x === b.x && a.y === b.y;
/** @type {(p: Point) => Point} */
export const cellAt = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });

export class Scene {
  /** @param {View} view */
  constructor(view) {
    this.format = view.format;
    this.width = view.width;
    this.height = view.height;
    /** How many floors the file holds. */
    this.floors = view.floors;
    /** Which of them this is, from 0. */
    this.floor = view.floor - 1;
    this.facts = view.facts;
    /** Metres a cell, or 0. */
    this.resolution = view.resolution;
    /** The map's bottom-left corner, if places are in metres. */
    this.origin = view.origin ? pointOf(view.origin) : undefined;
    this.warnings = view.warnings;
    this.thinWalls = view.format === "drawing";
    this.cells = fromBase64(view.cells);
    this.arrows = view.arrows ? fromBase64(view.arrows) : undefined;
    /** For each cell, its place in factors. */
    this.terrain = view.terrain ? fromBase64(view.terrain) : undefined;
    this.factors = view.factors ?? [];
    /** The cells that each link joins. */
    this.links = (view.links ?? []).map((ends) => ends.map(pointOf));
    /** What the map's own file marks. */
    this.marks = {
      start: view.start ? [pointOf(view.start)] : [],
      target: view.targets.map(pointOf),
      exit: view.exits.map(pointOf),
    };
    /** The two between which a maze with no marks runs. */
    this.gaps = view.gaps?.map(pointOf);
    this.shelves = view.shelves;
    /** The worksheets of the map's file. */
    this.sheets = view.sheets ?? [];
    /** The file of targets. */
    this.list = view.list;
  }

  /** @returns {Frame} */
  get frame() {
    return { height: this.height, resolution: this.resolution, origin: this.origin };
  }

  /** @param {Point} cell */
  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Point} cell one on the map */
  kindAt({ x, y }) {
    return this.cells[y * this.width + x] & kindBits;
  }

  /** @param {Point} cell */
  indexOf({ x, y }) {
    return y * this.width + x;
  }

  /** @param {Point} cell */
  shelfAt(cell) {
    if (!this.contains(cell) || this.kindAt(cell) !== kind.shelf) return undefined;
    return this.shelves.find(({ cells }) => cells.some((pair) => same(pointOf(pair), cell)));
  }

  /**
   * Spells a point as a flag takes it, with enough digits to name the same cell again.
   * @param {Point} p in map coordinates
   */
  spell(p) {
    const { origin, resolution, height } = this;
    const digits = origin ? Math.max(Math.ceil(-Math.log10(resolution)) + 1, 1) : 1;
    const x = origin ? origin.x + (p.x + 0.5) * resolution : p.x;
    const y = origin ? origin.y + (height - 0.5 - p.y) * resolution : p.y;
    return `${Number(x.toFixed(digits))},${Number(y.toFixed(digits))}`;
  }

  /**
   * Returns the cell that a flag names, so that it can be drawn before the server answers.
   * @param {string} text "x,y" or a shelf's name
   */
  cellOf(text) {
    const aisle = this.shelves.find(({ name }) => name.toLowerCase() === text.toLowerCase())?.aisle;
    return aisle ? pointOf(aisle) : cellIn(this, text);
  }
}

/**
 * Returns the points that a text spells, in map coordinates. A name spells none.
 * @param {Frame} frame
 * @param {string} text
 * @returns {Point[]}
 */
export function pointsIn({ origin, resolution, height }, text) {
  const numbers = text.match(/[^\s,;()[\]]+/g)?.map(Number) ?? [];
  if (numbers.length % 2 === 1 || numbers.some(Number.isNaN)) return [];
  const points = [];
  for (let i = 0; i < numbers.length; i += 2) {
    const [x, y] = numbers.slice(i, i + 2);
    points.push(
      origin ? { x: (x - origin.x) / resolution - 0.5, y: height - 0.5 - (y - origin.y) / resolution } : { x, y },
    );
  }
  return points;
}

/**
 * Returns the cell that holds a place, with the command's rule for one on a border.
 * @param {Frame} frame
 * @param {string} text "x,y"
 * @returns {Point | undefined}
 */
export function cellIn(frame, text) {
  const [point, ...more] = pointsIn(frame, text);
  if (!point || more.length > 0) return undefined;
  return frame.origin ? { x: Math.floor(point.x + 0.5), y: Math.ceil(point.y - 0.5) } : cellAt(point);
}
