// What the tools that place marks, links and areas do between a press and a release.

/** @import {Board} from "./board.js" */
/** @import {Mark, Marks, Role} from "./marks.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Box, Point} from "./viewport.js" */
/** @import {Work} from "./work.js" */
import { placeOf, rectangle, standFor, withMark, withMarksMoved, withTargets } from "./marks.js";
import { cellAt, kind, same } from "./scene.js";
import { apart, clamp } from "./viewport.js";
import { withValue } from "./work.js";

/**
 * A stroke changes only what is on the board, until finish turns that into work.
 * @typedef {{move(at: Point): void, finish(work: Work): Work, cancel?(): void}} Stroke
 * @typedef {{board: Board, scene: Scene, marks: Marks, brush: number, boxed: boolean}} Kit
 */

/**
 * Returns the nearest mark under a point.
 * @param {Kit} kit
 * @param {Point} at
 */
export function markAt({ board, marks }, at) {
  const reach = Math.max(12 / board.viewport.scale, 0.5);
  const near = marks.places.filter((mark) => apart(mark, at) <= reach);
  return near.sort((a, b) => apart(a, at) - apart(b, at))[0];
}

/**
 * Returns the marks that are drawn as one with this: a stop may serve several rows.
 * @type {(kit: Kit, mark: Mark) => Mark[]}
 */
export const stackOf = ({ marks }, mark) => marks.places.filter((one) => one.role === mark.role && same(one, mark));

/** @type {(scene: Scene, at: Point) => Point} */
function cellOn(scene, at) {
  const { x, y } = cellAt(at);
  return { x: clamp(x, 0, scene.width - 1), y: clamp(y, 0, scene.height - 1) };
}

/** @type {(role: Role, cell: Point) => Mark} */
const draft = (role, cell) => ({ ...cell, role, source: "flag", index: -1 });

/**
 * Drags marks, or with none a new one.
 * @param {Kit} kit
 * @param {Role} role
 * @param {Mark[]} held
 * @returns {Stroke}
 */
export function drag({ board, scene, marks }, role, held) {
  const others = marks.places.filter((mark) => !held.includes(mark));
  /** @type {Point | undefined} */
  let cell;
  return {
    move(at) {
      cell = cellOn(scene, at);
      board.showDraft({ ...marks, places: [...others, draft(role, cell)] });
    },
    finish(work) {
      if (!cell || same(held[0], cell)) return work;
      return held.length > 0 ? withMarksMoved(work, scene, held, cell) : withMark(work, scene, role, cell);
    },
  };
}

/**
 * Adds a target where the stroke begins, and more along its way.
 * @param {Kit} kit
 * @returns {Stroke}
 */
export function scatter({ board, scene, marks }) {
  const places = [...marks.places];
  /** @type {Point[]} */
  const added = [];
  return {
    move(at) {
      const cell = cellAt(at);
      const last = added.at(-1);
      if (!scene.contains(cell) || (last && apart(last, cell) * board.viewport.scale < 20)) return;
      if ([kind.blocked, kind.unknown].includes(scene.kindAt(cell))) return;
      const stand = standFor(scene, cell);
      // Two shelves may share an aisle cell, and are still two targets.
      const taken = same(stand, cell) ? places.filter(({ role }) => role === "target") : added;
      if (taken.some((other) => same(other, cell))) return;
      added.push(cell);
      places.push(draft("target", stand));
      board.showDraft({ ...marks, places });
    },
    finish: (work) => (added.length > 0 ? withTargets(work, scene, added, board.focus) : work),
  };
}

/**
 * Joins two cells: those at the ends of a drag, or those of two clicks.
 * @param {Kit} kit
 * @param {Point} at
 * @param {string} cost
 * @param {{first?: Point}} clicks holds the first click until the second
 * @returns {Stroke}
 */
export function join({ board, scene, marks }, at, cost, clicks) {
  const from = clicks.first ?? cellOn(scene, at);
  let to = from;
  const show = () => board.showDraft({ ...marks, places: [...marks.places, draft("link", from), draft("link", to)] });
  return {
    move(now) {
      to = cellOn(scene, now);
      show();
    },
    finish(work) {
      clicks.first = same(from, to) ? from : undefined;
      if (!clicks.first)
        return withValue(work, "tour", "link", `${placeOf(scene, from)}:${placeOf(scene, to)}=${cost}`);
      show();
      return work;
    },
  };
}

/**
 * Draws round an area, which becomes one more value of a flag.
 * @param {Kit} kit
 * @param {Point} from
 * @param {string} name of the flag
 * @param {(to: Point) => string} suffix what follows the area in the value
 * @returns {Stroke}
 */
export function lasso({ board, scene, boxed }, from, name, suffix) {
  const trail = [from];
  let to = from;
  /** Returns two corners of a rectangle, or all of a polygon. */
  const corners = () => {
    // A straight drag encloses nothing, and is taken for the diagonal of a rectangle.
    if (!boxed && !isThin([...trail, to])) return [...trail, to];
    const { left, top, right, bottom } = boxBetween(cellOn(scene, from), cellOn(scene, to));
    return [
      { x: left - 0.5, y: top - 0.5 },
      { x: right + 0.5, y: bottom + 0.5 },
    ];
  };
  return {
    move(at) {
      if (apart(trail[trail.length - 1], to) * board.viewport.scale >= 18) trail.push(to);
      to = at;
      const shape = corners();
      board.showOutline(shape.length === 2 ? rectangle(shape[0], shape[1]) : shape);
    },
    finish(work) {
      const stray = name === "zone" && !boxed && apart(from, to) * board.viewport.scale < 5 && trail.length < 3;
      const area = corners().map((p) => scene.spell(p));
      return stray ? work : withValue(work, work.job, name, area.join(",") + suffix(to));
    },
  };
}

/**
 * Reports whether a polygon is much like a line: under a cell in area, or ten times as long as wide.
 * @param {Point[]} corners
 */
function isThin(corners) {
  let area = 0;
  let length = 0;
  for (const [i, a] of corners.entries()) {
    const b = corners[(i + 1) % corners.length];
    area += (a.x * b.y - b.x * a.y) / 2;
    length = Math.max(length, apart(corners[0], a));
  }
  return Math.abs(area) < Math.max(1, length ** 2 / 20);
}

/** @type {(from: Point, to: Point) => string} */
export function headingOf(from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  if (Math.abs(dx) >= Math.abs(dy)) return dx < 0 ? "west" : "east";
  return dy < 0 ? "north" : "south";
}

/** @type {(a: Point, b: Point) => Box} */
export function boxBetween(a, b) {
  const [p, q] = [cellAt(a), cellAt(b)];
  return { left: Math.min(p.x, q.x), top: Math.min(p.y, q.y), right: Math.max(p.x, q.x), bottom: Math.max(p.y, q.y) };
}
