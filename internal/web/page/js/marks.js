// The start, the end, the exits, the targets and the zones: where they are, and
// how a change to one becomes a flag or a file.

/** @import {Scene, Target} from "./scene.js" */
/** @import {Point} from "./viewport.js" */
/** @import {Work} from "./work.js" */
import { withMap, withTargetList } from "./files.js";
import { kind, numbersIn, same } from "./scene.js";
import { flag, withFlags } from "./work.js";

/** @typedef {"start" | "end" | "exit" | "target"} Role */
/** @typedef {Record<Role, Target[]> & {zones: Point[][]}} Marks */

/** @type {Role[]} */
export const roles = ["start", "end", "exit", "target"];

/**
 * Returns the marks that matter to the work's job. A flag overrides the map's own mark.
 * @param {Work} work
 * @param {Scene} scene
 * @returns {Marks}
 */
export function marksOf(work, scene) {
  /** @type {(values: string[], otherwise: Point[]) => Point[]} */
  const places = (values, otherwise) =>
    values.length ? values.flatMap((text) => scene.cellOf(text) ?? []) : otherwise;
  const { start, exits, targets } = scene.marks;
  return {
    start: places(flag(work, "map", "start"), start ? [start] : []),
    end: work.job === "tour" ? places(flag(work, "tour", "end"), []) : [],
    exit: work.job === "escape" ? places(flag(work, "escape", "exit"), exits) : [],
    target: work.job === "tour" ? [...(scene.list?.rows ?? []), ...targets] : [],
    zones: work.job === "cover" ? flag(work, "cover", "zone").map((text) => cornersOf(text, scene)) : [],
  };
}

/**
 * @param {string} text two corners of a rectangle, or every corner of a polygon
 * @param {Scene} scene
 */
function cornersOf(text, scene) {
  const numbers = numbersIn(text);
  const corners = [];
  for (let i = 0; i + 1 < numbers.length; i += 2) corners.push(scene.fromUser({ x: numbers[i], y: numbers[i + 1] }));
  return corners.length === 2 ? rectangle(corners[0], corners[1]) : corners;
}

/** @type {(a: Point, b: Point) => Point[]} */
export const rectangle = (a, b) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

/**
 * Returns the work with new places for one role, and brings the scene into step.
 * @param {Work} work
 * @param {Scene} scene
 * @param {Role} role
 * @param {Target[]} places
 * @returns {Work}
 */
export function withPlaces(work, scene, role, places) {
  if (role === "target") return withTargets(work, scene, places);
  const spelt = places.map((p) => scene.spell(p));
  if (role === "start") return withFlags(work, "map", { start: spelt });
  if (role === "end") return withFlags(work, "tour", { end: spelt, return: [] });
  const next = withFlags(work, "escape", { exit: spelt });
  if (places.length > 0 || scene.marks.exits.length === 0) return next;
  // With no flag left, the map's own exits would come back.
  scene.marks.exits = [];
  return withMap(next, scene);
}

/**
 * @param {Work} work
 * @param {Scene} scene
 * @param {Target[]} targets
 */
function withTargets(work, scene, targets) {
  if (!scene.list && scene.format === "text" && targets.every((t) => isUnmarked(scene, t))) {
    scene.marks.targets = targets;
    return withMap(work, scene);
  }
  scene.list = { columns: scene.list?.columns ?? [], rows: targets };
  const next = withTargetList(work, scene);
  if (scene.marks.targets.length === 0) return next;
  scene.marks.targets = [];
  return withMap(next, scene);
}

/**
 * A character of a text floor says one thing only.
 * @param {Scene} scene
 * @param {Point} cell
 */
function isUnmarked(scene, cell) {
  const { start, exits } = scene.marks;
  return scene.kindAt(cell) !== kind.blocked && ![start, ...exits].some((mark) => same(mark, cell));
}

/**
 * @param {Work} work
 * @param {Scene} scene
 * @param {Point[]} corners two of a rectangle, or all of a polygon
 */
export const withZone = (work, scene, corners) =>
  withFlags(work, "cover", { zone: [...flag(work, "cover", "zone"), corners.map((p) => scene.spell(p)).join(",")] });
