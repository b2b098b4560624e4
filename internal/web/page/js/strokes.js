// What the tools that place marks and zones do between a press and a release.

/** @import {Board} from "./board.js" */
/** @import {Marks, Role} from "./marks.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Box, Point} from "./viewport.js" */
/** @import {Work} from "./work.js" */
import { rectangle, roles, withPlaces, withZone } from "./marks.js";
import { cellAt, kind, same } from "./scene.js";
import { apart, clamp } from "./viewport.js";

/**
 * A stroke changes only what is on the board, until finish turns that into work.
 * @typedef {{move(at: Point): void, finish(work: Work): Work, cancel?(): void}} Stroke
 * @typedef {{board: Board, scene: Scene, marks: Marks, brush: number, boxed: boolean}} Kit
 */

/**
 * Returns the mark under a point.
 * @param {Kit} kit
 * @param {Point} at
 */
export function markAt({ board, marks }, at) {
  const reach = Math.max(12 / board.viewport.scale, 0.5);
  for (const role of roles) {
    const index = marks[role].findIndex((mark) => apart(mark, at) <= reach);
    if (index >= 0) return { role, index };
  }
  return undefined;
}

/**
 * Drags a mark; an index past the last makes a new one.
 * @param {Kit} kit
 * @param {Role} role
 * @param {number} index
 * @returns {Stroke}
 */
export function drag({ board, scene, marks }, role, index) {
  const places = [...marks[role]];
  return {
    move(at) {
      const { x, y } = cellAt(at);
      places[index] = { ...places[index], x: clamp(x, 0, scene.width - 1), y: clamp(y, 0, scene.height - 1) };
      board.showMarks({ ...marks, [role]: places });
    },
    finish: (work) => (same(marks[role][index], places[index]) ? work : withPlaces(work, scene, role, places)),
  };
}

/**
 * Adds a target where the stroke begins, and more along its way.
 * @param {Kit} kit
 * @returns {Stroke}
 */
export function scatter({ board, scene, marks }) {
  const target = [...marks.target];
  // Among several tours, a new target joins the one that is shown.
  const [column = "", group = ""] = board.answer?.group ?? [];
  const values = scene.list?.columns.map((name) => (name.toLowerCase() === column.toLowerCase() ? group : ""));
  /** @type {Point | undefined} */
  let last;
  return {
    move(at) {
      const cell = cellAt(at);
      if (!scene.contains(cell) || (last && apart(last, cell) * board.viewport.scale < 20)) return;
      if ([kind.blocked, kind.unknown].includes(scene.kindAt(cell))) return;
      const aisle = scene.shelves.find(({ cells }) => cells.some(([x, y]) => same({ x, y }, cell)))?.aisle;
      const place = aisle && scene.kindAt(cell) === kind.shelf ? { x: aisle[0], y: aisle[1] } : cell;
      last = cell;
      if (!target.some((t) => same(t, place))) target.push({ ...place, values: values ?? [] });
      board.showMarks({ ...marks, target });
    },
    finish: (work) => (target.length > marks.target.length ? withPlaces(work, scene, "target", target) : work),
  };
}

/**
 * Draws round a zone.
 * @param {Kit} kit
 * @param {Point} from
 * @returns {Stroke}
 */
export function lasso({ board, scene, boxed }, from) {
  let corners = [from];
  return {
    move(at) {
      if (boxed) {
        const { left, top, right, bottom } = boxBetween(from, at);
        corners = [
          { x: left - 0.5, y: top - 0.5 },
          { x: right + 0.5, y: bottom + 0.5 },
        ];
      } else if (apart(corners[corners.length - 1], at) * board.viewport.scale >= 18) corners.push(at);
      board.showOutline(boxed ? rectangle(corners[0], corners[1]) : [...corners, at]);
    },
    finish: (work) => (boxed || corners.length > 2 ? withZone(work, scene, corners) : work),
  };
}

/** @type {(a: Point, b: Point) => Box} */
export function boxBetween(a, b) {
  const [p, q] = [cellAt(a), cellAt(b)];
  return { left: Math.min(p.x, q.x), top: Math.min(p.y, q.y), right: Math.max(p.x, q.x), bottom: Math.max(p.y, q.y) };
}
