// The start, the end, the exits, the targets, other robots, links and areas: where they
// are, and how a change to one becomes a flag or an edit of a file.

/** @import {Scene} from "./scene.js" */
/** @import {Point} from "./viewport.js" */
/** @import {Scope, Work} from "./work.js" */
import { pointOf, pointsIn, same } from "./scene.js";
import { flag, withFlags, withPending, withValue } from "./work.js";

/** @typedef {"start" | "end" | "exit" | "robot" | "link" | "target"} Role each is also the name of its flag */
/** @typedef {Point & {role: Role, source: "flag" | "list" | "map" | "gap", index: number, name?: string}} Mark */
/** @typedef {{name: string, index: number, corners: Point[]}} Area name is that of its flag */
/** @typedef {{places: Mark[], areas: Area[]}} Marks */
/** @typedef {{column: string, names: string[]}} Focus the groups whose rows are shown */

/** The roles that each job has, in the order in which the pointer finds them. @type {Record<string, Role[]>} */
const rolesOf = {
  tour: ["start", "end", "robot", "link", "target"],
  cover: ["start", "end", "robot"],
  escape: ["start", "exit"],
};
/** @type {Record<string, string[]>} */
const areasOf = { tour: ["terrain", "one-way"], cover: ["zone"], escape: ["one-way"] };

/** @type {(work: Work, role: Role) => Scope} */
const scopeOf = (work, role) => (role === "start" ? "map" : work.job);

/**
 * Returns the marks that matter to the work's job.
 * @param {Work} work
 * @param {Scene} scene
 * @param {Focus} [focus]
 * @returns {Marks}
 */
export function marksOf(work, scene, focus) {
  const places = (rolesOf[work.job] ?? []).flatMap((role) => {
    const values = flag(work, scopeOf(work, role), role);
    const given = values.flatMap((value, index) =>
      cellsOf(scene, role, value).map((cell) => /** @type {Mark} */ ({ ...cell, role, source: "flag", index })),
    );
    if (role === "target") return [...rowMarks(scene, focus), ...given, ...mapMarks(scene, role)];
    // The flag overrides the map's own marks.
    return values.length > 0 ? given : mapMarks(scene, role);
  });
  const given = ["start", "end", "exit", "target"];
  if (scene.gaps && work.job !== "cover" && !places.some(({ role }) => given.includes(role))) {
    const [first, second] = scene.gaps;
    places.push({ ...first, role: "start", source: "gap", index: 0 });
    places.push({ ...second, role: work.job === "tour" ? "end" : "exit", source: "gap", index: 0 });
  }
  const areas = (areasOf[work.job] ?? []).flatMap((name) =>
    flag(work, work.job, name).map((value, index) => ({ name, index, corners: cornersOf(scene, value) })),
  );
  return { places, areas };
}

/** @type {(scene: Scene, role: Role, value: string) => Point[]} */
function cellsOf(scene, role, value) {
  const places = role === "link" ? value.split("=")[0].split(":") : [value];
  return places.flatMap((place) => scene.cellOf(place) ?? []);
}

/** @type {(scene: Scene, role: Role) => Mark[]} */
function mapMarks(scene, role) {
  const cells = role === "start" || role === "exit" || role === "target" ? scene.marks[role] : [];
  return cells.map((cell, index) => ({ ...cell, role, source: "map", index }));
}

/** @type {(scene: Scene, focus?: Focus) => Mark[]} */
function rowMarks(scene, focus) {
  const names = new Set(focus?.names);
  const column = scene.list?.columns.indexOf(focus?.column ?? "") ?? -1;
  return (scene.list?.rows ?? []).flatMap(({ x, y, name, values }, index) => {
    const shown = !focus || column < 0 || names.has(values?.[column]?.trim() ?? "");
    return shown ? { x, y, name, role: "target", source: "list", index } : [];
  });
}

/**
 * @param {Scene} scene
 * @param {string} value two corners of a rectangle or every corner of a polygon, and perhaps "=" and more
 */
export function cornersOf(scene, value) {
  const corners = pointsIn(scene, value.split("=")[0]);
  return corners.length === 2 ? rectangle(corners[0], corners[1]) : corners;
}

/** @type {(a: Point, b: Point) => Point[]} */
export const rectangle = (a, b) => [a, { x: b.x, y: a.y }, b, { x: a.x, y: b.y }];

/**
 * Spells a cell as a flag takes it: a shelf by its name.
 * @type {(scene: Scene, cell: Point) => string}
 */
export const placeOf = (scene, cell) => scene.shelfAt(cell)?.name ?? scene.spell(cell);

/**
 * Returns the cell from which a cell is served: for a shelf, its aisle.
 * @type {(scene: Scene, cell: Point) => Point}
 */
export function standFor(scene, cell) {
  const aisle = scene.shelfAt(cell)?.aisle;
  return aisle ? pointOf(aisle) : cell;
}

// The functions below also bring the scene into step, so that the next stroke need not
// wait for the server.

/**
 * Adds a mark. A job has one start and one end, and any number of the others.
 * @param {Work} work
 * @param {Scene} scene
 * @param {Role} role
 * @param {Point} cell
 */
export function withMark(work, scene, role, cell) {
  const place = placeOf(scene, cell);
  if (role === "start") return withFlags(work, "map", { start: [place] });
  if (role === "end") return withFlags(work, work.job, { end: [place], return: [] });
  return withValue(role === "exit" ? withExitsAsFlags(work, scene) : work, work.job, role, place);
}

/** @type {(work: Work, scene: Scene) => Work} */
function withExitsAsFlags(work, scene) {
  if (flag(work, "escape", "exit").length > 0) return work;
  return withFlags(work, "escape", { exit: scene.marks.exit.map((cell) => scene.spell(cell)) });
}

/**
 * Adds targets: to the list where that can hold them, and otherwise as flags.
 * @param {Work} work
 * @param {Scene} scene
 * @param {Point[]} cells
 * @param {Focus} [focus] they join its first group
 */
export function withTargets(work, scene, cells, focus) {
  const { list } = scene;
  const fits = list?.holds === "cells" || (list?.holds === "shelves" && cells.every((cell) => scene.shelfAt(cell)));
  // Under a grouping, only a row can say to which group a target belongs.
  if (!list || (!fits && flag(work, "tour", "group").length === 0)) {
    return cells.reduce((next, cell) => withMark(next, scene, "target", cell), work);
  }
  const values = focus ? { [focus.column]: focus.names[0] } : {};
  list.rows.push(
    ...cells.map((cell) => ({ ...standFor(scene, cell), values: list.columns.map((name) => values[name] ?? "") })),
  );
  return withPending(work, { field: "targets", rows: cells.map(({ x, y }) => ({ row: -1, to: [x, y], values })) });
}

/**
 * Moves marks of one role to a cell.
 * @param {Work} work
 * @param {Scene} scene
 * @param {Mark[]} marks
 * @param {Point} cell
 */
export function withMarksMoved(work, scene, marks, cell) {
  const [{ role }] = marks;
  if (role === "start" || role === "end") return withMark(work, scene, role, cell);
  const rows = marks.filter(({ source }) => source === "list");
  const others = marks.filter(({ source }) => source !== "list");
  let next = withoutMarks(work, scene, others);
  if (others.length > 0) next = withMark(next, scene, role, cell);
  for (const { index } of rows) Object.assign(scene.list?.rows[index] ?? {}, standFor(scene, cell));
  if (rows.length === 0) return next;
  return withPending(next, { field: "targets", rows: rows.map(({ index }) => ({ row: index, to: [cell.x, cell.y] })) });
}

/**
 * @param {Work} work
 * @param {Scene} scene
 * @param {Mark[]} marks
 */
export function withoutMarks(work, scene, marks) {
  let next = work;
  const flagged = marks.filter(({ source }) => source === "flag");
  for (const [role, gone] of Map.groupBy(flagged, (mark) => mark.role)) {
    const scope = scopeOf(work, role);
    const kept = flag(work, scope, role).filter((_, i) => !gone.some(({ index }) => index === i));
    next = withFlags(next, scope, { [role]: kept });
  }
  const rows = new Set(marks.filter(({ source }) => source === "list").map(({ index }) => index));
  if (rows.size > 0 && scene.list) {
    scene.list.rows = scene.list.rows.filter((_, i) => !rows.has(i));
    next = withPending(next, { field: "targets", rows: [...rows].map((row) => ({ row })) });
  }
  /** @type {Point[]} */
  const cells = marks.filter(({ source }) => source === "map");
  // With no flag left, the map's own exits would come back.
  const lastExit = flagged.some(({ role }) => role === "exit") && flag(next, "escape", "exit").length === 0;
  if (lastExit) cells.push(...scene.marks.exit);
  if (cells.length === 0) return next;
  unmark(scene, cells);
  return withPending(next, { field: "map", floor: scene.floor, erase: cells.map((cell) => scene.indexOf(cell)) });
}

/** @type {(scene: Scene, cells: Point[]) => void} */
function unmark({ marks }, cells) {
  const stays = (/** @type {Point} */ mark) => !cells.some((cell) => same(cell, mark));
  marks.target = marks.target.filter(stays);
  marks.exit = marks.exit.filter(stays);
}

/**
 * Turns into flags the map's marks that a new wall covers, which belong to other jobs. Those
 * jobs then report a mark in a wall, and do not lose it unsaid.
 * @param {Work} work
 * @param {Scene} scene
 * @param {Set<number>} walled cells by their index
 */
export function withBuriedMarksKept(work, scene, walled) {
  const buried = (/** @type {Point} */ cell) => walled.has(scene.indexOf(cell));
  const targets = scene.marks.target.filter(buried);
  const exits = scene.marks.exit.filter(buried);
  const kept = exits.length > 0 ? withExitsAsFlags(work, scene) : work;
  unmark(scene, [...targets, ...exits]);
  return targets.reduce((next, cell) => withValue(next, "tour", "target", scene.spell(cell)), kept);
}
