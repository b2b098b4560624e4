// A map as the server read it, and the user's way of naming places on it.

/** @import {Point} from "./viewport.js" */
import { fromBase64 } from "./base64.js";

/** A cell's low three bits. */
export const kind = { free: 0, blocked: 1, unknown: 2, keepOut: 3, margin: 4, shelf: 5 };
export const kindBits = 7;
/** A cell's thin walls, as in a maze drawing. */
export const wallRight = 8;
export const wallBelow = 16;

/** @typedef {Point & {name?: string, values?: string[]}} Target values are its row's other columns */
/** @typedef {{name: string, cells: number[][], aisle?: number[]}} Shelf */

/** @type {(pair: number[]) => Point} */
export const pointOf = ([x, y]) => ({ x, y });
/** @type {(a: Point | undefined, b: Point) => boolean} */
export const same = (a, b) => a?.x === b.x && a.y === b.y;
/** @type {(p: Point) => Point} */
export const cellAt = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });

export class Scene {
  /** @param {any} view the reply of /v1/view */
  constructor(view) {
    /** @type {string} */
    this.format = view.format;
    /** @type {number} */
    this.width = view.width;
    /** @type {number} */
    this.height = view.height;
    /** How many floors the file holds. @type {number} */
    this.floors = view.floors;
    /** Which of them this is, from 0. */
    this.floor = view.floor - 1;
    /** @type {{free: number, blocked: number, unknown: number}} */
    this.counts = { free: view.free, blocked: view.blocked, unknown: view.unknown };
    /** Metres a cell, or 0. @type {number} */
    this.resolution = view.resolution;
    /** The map's bottom-left corner, if places are in metres. @type {Point | undefined} */
    this.origin = view.origin ? pointOf(view.origin) : undefined;
    /** @type {string[]} */
    this.warnings = view.warnings;
    this.thinWalls = view.format === "drawing";
    this.cells = fromBase64(view.cells);
    /** What the map's own file marks. @type {{start?: Point, targets: Point[], exits: Point[]}} */
    this.marks = {
      start: view.start ? pointOf(view.start) : undefined,
      targets: view.targets.map(pointOf),
      exits: view.exits.map(pointOf),
    };
    /** @type {Shelf[]} */
    this.shelves = view.shelves;
    /** The file of targets. @type {{columns: string[], rows: Target[]} | undefined} */
    this.list = view.list;
  }

  /** The unit of lengths, as results name it. */
  get unit() {
    return this.resolution ? "m" : "cell";
  }

  /** @param {number} length in the unit of lengths */
  toCells(length) {
    return length / (this.resolution || 1);
  }

  /** @param {Point} cell */
  contains({ x, y }) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  /** @param {Point} cell one on the map */
  kindAt({ x, y }) {
    return this.cells[y * this.width + x] & kindBits;
  }

  /**
   * Converts map coordinates to the user's.
   * @param {Point} p
   */
  toUser({ x, y }) {
    const { origin, resolution } = this;
    if (!origin) return { x, y };
    return { x: origin.x + (x + 0.5) * resolution, y: origin.y + (this.height - 0.5 - y) * resolution };
  }

  /** @param {Point} p */
  fromUser({ x, y }) {
    const { origin, resolution } = this;
    if (!origin) return { x, y };
    return { x: (x - origin.x) / resolution - 0.5, y: this.height - 0.5 - (y - origin.y) / resolution };
  }

  /**
   * Returns the cell that holds a place, with the command's rule for one on a border.
   * @param {Point} p in the user's coordinates
   */
  cellOfUser(p) {
    const { origin, resolution } = this;
    if (!origin) return cellAt(p);
    const up = Math.floor((p.y - origin.y) / resolution);
    return { x: Math.floor((p.x - origin.x) / resolution), y: this.height - 1 - up };
  }

  /**
   * Spells a point as a flag takes it, with enough digits to name the same cell again.
   * @param {Point} p in map coordinates
   */
  spell(p) {
    const digits = this.origin ? Math.max(Math.ceil(-Math.log10(this.resolution)) + 1, 1) : 1;
    const { x, y } = this.toUser(p);
    return `${Number(x.toFixed(digits))},${Number(y.toFixed(digits))}`;
  }

  /**
   * Returns the cell that a flag names, so that it can be drawn.
   * @param {string} text "x,y" or a shelf's name
   */
  cellOf(text) {
    const aisle = this.shelves.find(({ name }) => name.toLowerCase() === text.toLowerCase())?.aisle;
    if (aisle) return pointOf(aisle);
    const numbers = numbersIn(text);
    return numbers.length === 2 ? this.cellOfUser(pointOf(numbers)) : undefined;
  }
}

/** @param {string} text */
export const numbersIn = (text) => (text.match(/-?\d*\.?\d+(e[-+]?\d+)?/gi) ?? []).map(Number);
