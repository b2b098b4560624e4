// The tools that paint cells: wall, keep-out and erase.

/** @import {Kit, Stroke} from "./strokes.js" */
/** @import {Box, Point} from "./viewport.js" */
/** @import {Work} from "./work.js" */
import { withBuriedMarksKept, withoutMarks } from "./marks.js";
import { cellAt, kind, kindBits, wallBelow, wallRight } from "./scene.js";
import { boxBetween, markAt, stackOf } from "./strokes.js";
import { apart, holds } from "./viewport.js";
import { flag, withFlags, withPending } from "./work.js";

/** @type {(at: Point, width: number) => Box} */
export function brushBox({ x, y }, width) {
  const first = cellAt({ x: x - (width - 1) / 2, y: y - (width - 1) / 2 });
  return boxBetween(first, { x: first.x + width - 1, y: first.y + width - 1 });
}

/** What each brush makes of a cell of each kind. @type {Record<string, (k: number) => number>} */
const inks = {
  wall: () => kind.blocked,
  keepout: (k) => (k === kind.free || k === kind.margin ? kind.keepOut : k),
  erase: (k) => (k === kind.margin ? k : kind.free),
};

/** Paints walls or keep-outs, or erases. @implements {Stroke} */
export class Brush {
  /** The cells that have changed, by their index. @type {Set<number>} */
  #changed = new Set();
  /** @type {Box[]} */
  #touched = [];

  /**
   * @param {Kit} kit
   * @param {string} tool
   * @param {Point} from
   */
  constructor(kit, tool, from) {
    this.kit = kit;
    this.tool = tool;
    this.from = from;
    this.last = from;
    this.before = kit.scene.cells.slice();
    const seen = kit.marks.places.filter(({ source }) => source === "map");
    /** A wall goes round the marks of the map's file that the user can see. */
    this.spared = new Set(seen.map((mark) => kit.scene.indexOf(mark)));
  }

  /** @param {Point} at */
  move(at) {
    const { board, brush, boxed, scene } = this.kit;
    if (boxed) board.showOutline(boxBetween(this.from, at));
    // The pointer may jump many cells between events.
    const dabs = boxed ? 0 : Math.ceil(apart(this.last, at) * (scene.thinWalls ? 5 : 2 / brush)) || 1;
    for (let i = 1; i <= dabs; i++) {
      const p = {
        x: this.last.x + ((at.x - this.last.x) * i) / dabs,
        y: this.last.y + ((at.y - this.last.y) * i) / dabs,
      };
      const betweenCells = scene.thinWalls && this.tool !== "keepout";
      if (betweenCells) this.#edge(p);
      if (!betweenCells || apart(p, cellAt(p)) < 0.2) this.#fill(brushBox(p, brush));
    }
    this.last = at;
  }

  /** @param {Box} box */
  #fill(box) {
    const { scene, board } = this.kit;
    if (scene.thinWalls && this.tool === "wall") return;
    this.#touched.push(box);
    for (let y = Math.max(box.top, 0); y <= box.bottom && y < scene.height; y++) {
      for (let x = Math.max(box.left, 0); x <= box.right && x < scene.width; x++) {
        const i = y * scene.width + x;
        const was = scene.cells[i] & kindBits;
        const now = inks[this.tool](was);
        if (now === was || (now === kind.blocked && this.spared.has(i))) continue;
        scene.cells[i] += now - was;
        this.#changed.add(i);
      }
    }
    board.cellsChanged(box);
  }

  /**
   * Raises or removes the thin wall whose middle is near p.
   * @param {Point} p
   */
  #edge(p) {
    const { scene, board } = this.kit;
    for (const [side, dx, dy] of [
      [wallRight, 0.5, 0],
      [wallBelow, 0, 0.5],
    ]) {
      const cell = cellAt({ x: p.x - dx, y: p.y - dy });
      const inner = scene.contains(cell) && scene.contains({ x: cell.x + 2 * dx, y: cell.y + 2 * dy });
      if (!inner || apart(p, { x: cell.x + dx, y: cell.y + dy }) > 0.33) continue;
      const i = cell.y * scene.width + cell.x;
      scene.cells[i] = this.tool === "wall" ? scene.cells[i] | side : scene.cells[i] & ~side;
      if (scene.cells[i] !== this.before[i]) this.#changed.add(i);
      board.redraw("map");
    }
  }

  /** In a maze drawing, a rectangle of wall is its outline, and an erased one is a room. @param {Box} box */
  #edgesOf({ left, top, right, bottom }) {
    const erasing = this.tool === "erase";
    const { width, height } = this.kit.scene;
    for (let y = Math.max(top - 0.5, 0); y <= Math.min(bottom + 0.5, height); y += 0.5) {
      for (let x = Math.max(left - 0.5, 0); x <= Math.min(right + 0.5, width); x += 0.5) {
        if (holds({ left, top, right, bottom }, { x, y }) === erasing) this.#edge({ x, y });
      }
    }
  }

  /** @param {Work} work */
  finish(work) {
    const { scene, boxed } = this.kit;
    if (boxed) this.#fill(boxBetween(this.from, this.last));
    if (boxed && scene.thinWalls && this.tool !== "keepout") this.#edgesOf(boxBetween(this.from, this.last));
    if (this.tool !== "erase") return this.#withPaint(work);
    const next = this.#withPaint(this.#withoutMarks(work));
    return next === work ? this.#withoutArea(work) : next;
  }

  /** @param {Work} work */
  #withPaint(work) {
    const { scene } = this.kit;
    const changed = [...this.#changed];
    const was = (/** @type {number} */ i) => this.before[i] & kindBits;
    const repainted = changed.filter((i) => was(i) !== (scene.cells[i] & kindBits));
    const inMask = repainted.filter(
      (i) => this.tool === "keepout" || (this.tool === "erase" && was(i) === kind.keepOut),
    );
    const inMap = repainted.filter((i) => this.tool === "wall" || (this.tool === "erase" && was(i) !== kind.keepOut));
    const [right, below] = [wallRight, wallBelow].map((side) =>
      changed.filter((i) => (this.before[i] ^ scene.cells[i]) & side),
    );
    const verb = this.tool === "erase" ? "erase" : "paint";
    const { floor } = scene;
    let next = this.tool === "wall" ? withBuriedMarksKept(work, scene, new Set(inMap)) : work;
    if (inMask.length > 0) next = withPending(next, { field: "keepout", floor, [verb]: inMask });
    if (inMap.length + right.length + below.length === 0) return next;
    return withPending(next, { field: "map", floor, [verb]: inMap, right, below });
  }

  /** @param {Work} work */
  #withoutMarks(work) {
    const { marks, scene } = this.kit;
    // A press that took away a wall was not meant for the mark beside it.
    const pressed = this.#changed.size === 0 ? markAt(this.kit, this.from) : undefined;
    const stack = pressed ? stackOf(this.kit, pressed) : [];
    const erased = marks.places.filter(
      (mark) => mark.role !== "start" && (stack.includes(mark) || this.#touched.some((box) => holds(box, mark))),
    );
    return withoutMarks(work, scene, erased);
  }

  /**
   * Removes the top area under the press or, where there is none, the map's own terrain and arrows.
   * @param {Work} work
   */
  #withoutArea(work) {
    const { marks, scene } = this.kit;
    const area = marks.areas.findLast(({ corners }) => encloses(corners, this.from));
    if (area)
      return withFlags(work, work.job, { [area.name]: flag(work, work.job, area.name).toSpliced(area.index, 1) });
    const erase = new Set();
    for (const { left, top, right, bottom } of this.#touched) {
      for (let y = Math.max(top, 0); y <= bottom && y < scene.height; y++) {
        for (let x = Math.max(left, 0); x <= right && x < scene.width; x++) {
          const i = scene.indexOf({ x, y });
          if (scene.arrows?.[i] || scene.terrain?.[i]) erase.add(i);
        }
      }
    }
    return erase.size > 0 ? withPending(work, { field: "map", floor: scene.floor, erase: [...erase] }) : work;
  }

  cancel() {
    const { scene, board } = this.kit;
    scene.cells.set(this.before);
    board.showScene(scene);
  }
}

/** @type {(corners: Point[], p: Point) => boolean} */
function encloses(corners, p) {
  const crossed = corners.filter((a, i) => {
    const b = corners[(i + 1) % corners.length];
    return a.y > p.y !== b.y > p.y && p.x < a.x + ((p.y - a.y) * (b.x - a.x)) / (b.y - a.y);
  });
  return crossed.length % 2 === 1;
}
