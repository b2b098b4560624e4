// The tools that paint cells: wall, keep-out and erase.

/** @import {Kit, Stroke} from "./strokes.js" */
/** @import {Box, Point} from "./viewport.js" */
/** @import {Work} from "./work.js" */
import { withKeepOut, withMap } from "./files.js";
import { roles, withPlaces } from "./marks.js";
import { cellAt, kind, kindBits, wallBelow, wallRight } from "./scene.js";
import { boxBetween, markAt } from "./strokes.js";
import { apart, holds } from "./viewport.js";
import { flag, withFlags } from "./work.js";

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
  #wallsChanged = false;
  #keepOutChanged = false;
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
    const { start, exits, targets } = kit.scene.marks;
    /** A wall never buries a mark, which the map's file could not then hold. */
    this.spared = new Set([...(start ? [start] : []), ...exits, ...targets].map(({ x, y }) => y * kit.scene.width + x));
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
      if (scene.thinWalls && this.tool !== "keepout") this.#edge(p);
      this.#fill(brushBox(p, brush));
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
        this.#keepOutChanged ||= was === kind.keepOut || now === kind.keepOut;
        this.#wallsChanged ||= now === kind.blocked || (now === kind.free && was !== kind.keepOut);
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
      this.#wallsChanged ||= scene.cells[i] !== this.before[i];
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
    let next = this.tool === "erase" ? this.#withoutMarks(work) : work;
    if (this.#keepOutChanged) next = withKeepOut(next, scene);
    if (this.#wallsChanged) next = withMap(next, scene);
    return next === work && this.tool === "erase" ? this.#withoutZone(work) : next;
  }

  /** @param {Work} work */
  #withoutMarks(work) {
    const { marks, scene } = this.kit;
    const pressed = markAt(this.kit, this.from);
    return roles
      .filter((role) => role !== "start")
      .reduce((next, role) => {
        const kept = marks[role].filter(
          (mark, i) =>
            !(pressed?.role === role && pressed.index === i) && !this.#touched.some((box) => holds(box, mark)),
        );
        return kept.length < marks[role].length ? withPlaces(next, scene, role, kept) : next;
      }, work);
  }

  /** @param {Work} work */
  #withoutZone(work) {
    const index = this.kit.marks.zones.findLastIndex((corners) => encloses(corners, this.from));
    return index < 0 ? work : withFlags(work, "cover", { zone: flag(work, "cover", "zone").toSpliced(index, 1) });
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
